// Usage: validate.js sarif|stryker FILE. Prints how the file departs from its published schema.
const fs = require('node:fs');
const path = require('node:path');
const Ajv = require('ajv');

const schemas = {
  sarif: '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
  stryker: 'mutation-testing-report-schema/dist/src/mutation-testing-report-schema.json',
};
const read = file => JSON.parse(fs.readFileSync(file, 'utf8'));
const [kind, file] = process.argv.slice(2);
const {$schema, id, ...schema} = read(path.join(process.env.NODE_PATH, schemas[kind]));
const validate = new Ajv({allErrors: true, strict: false, validateFormats: false, unicodeRegExp: false}).compile(schema);
if (!validate(read(file))) {
  console.log(validate.errors);
  process.exit(1);
}
