// Usage: plots.js CHROMIUM REPORT. Prints the titles and tips of the plots, for each design.
const {pathToFileURL} = require('node:url');
const {launch} = require('./browser');

(async () => {
  const browser = await launch(process.argv[2]);
  const page = await browser.newPage();
  page.on('pageerror', error => {
    console.log(error.stack);
    process.exitCode = 1;
  });
  await page.goto(pathToFileURL(process.argv[3]).href);
  const designs = await page.locator('nav option').allTextContents();
  do {
    console.log(await page.locator('figure > svg').evaluateAll(all => all.map(it => `${it.ariaLabel} ${it.textContent}`).join('\n')));
  } while (designs.length > 1 && await page.locator('nav select').selectOption(designs.pop()));
  await browser.close();
})();
