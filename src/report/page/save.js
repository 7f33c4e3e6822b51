// Saving tables and plots. A file's name and its content both say whose figures it has.

const mediaTypes = {csv: 'text/csv', svg: 'image/svg+xml', tex: 'text/x-tex'};
const longestPartOfName = 100;

function save(title, whose, ending, text) {
  const slug = words => words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '');
  const name = [whose, title].map(part => slug(part).slice(0, longestPartOfName)).join('-');
  const href = URL.createObjectURL(new Blob([text], {type: mediaTypes[ending]}));
  element('a', {href, download: `${name}.${ending}`}).click();
}

const button = (text, onclick) => element('button', {type: 'button', onclick}, text);
const svgText = svg => new XMLSerializer().serializeToString(svg);

/** Text that a spreadsheet would take for a formula gets a quote before it. */
function csvText(rows) {
  const asText = field => typeof field === 'string' && /^\s*[=+\-@]/.test(field) ? `'${field}` : field;
  return d3.csvFormatRows(rows.map(row => row.map(asText))) + '\n';
}

/** With all their digits, under the names that the JSON report has. */
function csvOf(table, rows, columns = table.columns) {
  const level = columns.some(it => it.key === 'level') ? [] : ['level'];
  const names = columns.flatMap(({key, interval}) => interval ? [key, `${key}_low`, `${key}_high`] : [key]);
  const fieldsOf = row => columns.flatMap(column => {
    const {value, low, high} = cellAt(table, row, column.key);
    return column.interval ? [value, low, high] : [value];
  });
  return csvText([
    ['subject', 'design', ...level, ...names],
    ...rows.map(row => [row.subject, row.owner.design, ...level.map(() => levelsOf(table, [row])), ...fieldsOf(row)]),
  ]);
}

function latexText(text) {
  const commands = {
    '\\': 'textbackslash', '~': 'textasciitilde', '^': 'textasciicircum',
    '<': 'textless', '>': 'textgreater', '|': 'textbar', '∞': 'ensuremath\\infty',
  };
  return text.replace(/\s+/g, ' ').replace(/[\\~^<>|∞&%$#_{}]|^[[*]/g, mark => {
    if (mark in commands) {
      return `\\${commands[mark]}{}`;
    }
    return '[*'.includes(mark) ? `{${mark}}` : `\\${mark}`;
  });
}

/** `grid` has the texts of each row, in the order of `columns`. */
function latexOf(caption, columns, grid) {
  const isKept = (_, i) => columns[i].unit !== 'diff';
  const line = texts => `    ${texts.filter(isKept).map(latexText).join(' & ')} \\\\`;
  return [
    '% Needs \\usepackage{booktabs}',
    '\\begin{table}',
    `  \\caption{${latexText(caption)}}`,
    `  \\begin{tabular}{${columns.filter(isKept).map(it => isNumeric(it) ? 'r' : 'l').join('')}}`,
    '    \\toprule', line(columns.map(it => it.heading)), '    \\midrule',
    ...grid.map(line),
    '    \\bottomrule', '  \\end{tabular}', '\\end{table}', '',
  ].join('\n');
}
