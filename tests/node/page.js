// Usage: page.js CHROMIUM REPORT. Uses the page as a reader would. The report has two subjects of
// tests/system/report_test.cpp, and the first has a sample and an enumeration.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const {after, before, test} = require('node:test');
const {pathToFileURL} = require('node:url');
const {launch} = require('./browser');

const [executablePath, file] = process.argv.slice(2);
const address = pathToFileURL(file).href;
const first = '<b>\'"&_%';
const phone = {viewport: {width: 375, height: 667}};

let browser;
before(async () => {
  browser = await launch(executablePath);
});
after(() => browser.close());

/** Each also checks that the page reports no error and asks for no other file. */
function onPage(name, options, use) {
  test(name, async () => {
    const page = await browser.newPage(options);
    const faults = [];
    page.on('pageerror', error => faults.push(error.stack));
    page.on('console', message => message.type() === 'error' && faults.push(message.text()));
    page.on('request', request => /^(file|blob|about):/.test(request.url()) || faults.push(request.url()));
    try {
      await page.goto(address);
      await use(page);
    } finally {
      assert.deepEqual(faults, []);
      await page.close();
    }
  });
}

async function saved(page, place, kind) {
  const [download] = await Promise.all([
    page.waitForEvent('download'), place.getByRole('button', {name: kind, exact: true}).click()]);
  return {name: download.suggestedFilename(), text: fs.readFileSync(await download.path(), 'utf8')};
}

const column = (table, label) => table.locator(`td[data-label="${label}"]`).allTextContents();
const plotNames = page => page.locator('#rates figure > svg').evaluateAll(all => all.map(it => it.ariaLabel));
const subjectChoice = page => page.locator('nav').getByLabel('Subject');

async function assertInView(page, locator) {
  const [box, window] = [await locator.boundingBox(), page.viewportSize()];
  assert.ok(box.x >= 0 && box.x + box.width <= window.width && box.y >= 0 && box.y < window.height, JSON.stringify(box));
}

onPage('it opens on one subject, with its findings and the terms', {}, async page => {
  assert.match(await page.locator('main > section').first().innerText(),
               /Of \d+ distinct single line edits, [\d.]+% compile[^]*mutational robustness[^]*Neutral variant rate[^]*Per draw/);
  assert.equal(await subjectChoice(page).inputValue(), first);
  assert.ok((await plotNames(page)).every(name => name.includes(first)));
});

onPage('the subject is kept in the address, and Back brings the plots with it', {}, async page => {
  await subjectChoice(page).selectOption('two');
  assert.match(page.url(), /subject=two/);
  await page.goto('about:blank');
  await page.goBack();
  assert.equal(await subjectChoice(page).inputValue(), 'two');
  assert.match((await plotNames(page))[0], /: two, sample/);
  await page.goBack();
  assert.equal(await subjectChoice(page).inputValue(), first);
  assert.ok((await plotNames(page))[0].includes(first));
  await page.goto(`${address}#subject=nobody&design=none&at=nowhere&of=99&a=x`);
  assert.equal(await subjectChoice(page).inputValue(), first);
});

onPage('a median says of how many subjects it is', {}, async page => {
  await subjectChoice(page).selectOption('(all)');
  const table = page.locator('#table-rates');
  await table.getByRole('searchbox').fill('median');
  assert.deepEqual([...new Set(await column(table, 'subject'))], ['(median of 2)']);
  assert.deepEqual([...new Set(await column(table, 'size'))], ['1']);
  assert.match((await plotNames(page))[0], /: median of 2, sample/);
});

onPage('the contents stay in view, and lead to each section', {}, async page => {
  await subjectChoice(page).selectOption('two');
  await page.locator('nav').getByText('Costs').click();
  await assertInView(page, page.locator('#costs h2'));
  await assertInView(page, page.locator('nav a[aria-current]', {hasText: 'Costs'}));
  await page.reload();
  await assertInView(page, page.locator('#costs h2'));
  assert.equal(await subjectChoice(page).inputValue(), 'two');
});

onPage('a table sorts by value, and filters', {}, async page => {
  const table = page.locator('#table-rates');
  const numbers = async () => (await column(table, 'variants')).map(Number);
  await table.getByRole('button', {name: 'Show all'}).click();
  const ascending = (await numbers()).sort((a, b) => a - b);
  assert.ok(ascending[0] < 20 && ascending.at(-1) >= 100);
  await table.getByRole('button', {name: 'variants'}).click();
  assert.deepEqual(await numbers(), ascending);
  await table.getByRole('button', {name: 'variants'}).click();
  assert.deepEqual(await numbers(), ascending.reverse());
  await table.getByRole('searchbox').fill('SWAP stat');
  assert.deepEqual([await column(table, 'level'), await column(table, 'operator')], [['statement'], ['swap']]);
});

onPage('a method is found by a part of its name, and leads to its source and diffs', {}, async page => {
  const table = page.locator('#table-method_rates');
  await table.getByRole('searchbox').fill('UM(I');
  await table.getByRole('link', {name: 'A.sum(int)'}).first().click();
  const dialog = page.locator('dialog');
  await dialog.locator('summary', {hasText: '</script><img src=x>'}).click();
  assert.match(await dialog.locator('details[open]').innerText(), /^-    n = "<\/script><img src=x><b>"/m);
  assert.ok((await dialog.locator('.added').allTextContents()).every(line => line.trim() !== '+'));
  assert.equal(await page.locator('img, b, link, [src], a:not([href^="#"])').count(), 0);
  assert.match((await saved(page, dialog, 'CSV')).text, /^subject,design,level,method,line,tried,passed\n.*,line and statement,A.sum\(int\),2,/);
  await dialog.getByLabel('Level').selectOption('line');
  assert.match((await saved(page, dialog, 'SVG')).text, /sample,.line.level/);
  await page.keyboard.press('Escape');
  await table.getByRole('searchbox').fill('no such method');
  assert.match(await table.innerText(), /No row matches/);
  assert.equal(await page.getByText('A.sum(int)').locator('visible=true').and(page.locator('#methods *, dialog *')).count(), 0);
});

onPage('a deletable statement and a killing test lead to theirs', {}, async page => {
  const [table, dialog] = [page.locator('#table-deletable_statements'), page.locator('dialog')];
  await page.locator('nav').getByLabel('Runs').selectOption('enumeration of delete');
  assert.match(await table.innerText(), /Deleting was tried on 10 of the methods' 10 statements/);
  await table.getByRole('link', {name: 'if (sum > 100) {'}).click();
  assert.match(await dialog.locator('details[open]').innerText(), /^-    if \(sum > 100\) \{/m);
  await page.goBack();
  assert.equal(await dialog.isVisible(), false);
  await page.locator('#table-killers').getByRole('link', {name: 'ATest#sum'}).click();
  await page.reload();
  assert.match(await dialog.innerText(), /assertEquals\(6, A.sum\(3\)\)[^]*It kills \d+ distinct[^]*^-      sum \+= i;/m);
  await dialog.getByRole('link', {name: 'A.sum(int)'}).first().click();
  assert.equal(await dialog.locator('h2').innerText(), 'A.sum(int)');
});

onPage('two subjects are set side by side', {}, async page => {
  const smrOfDeletes = async (table, label) => {
    await table.getByRole('searchbox').fill('line delete');
    return column(table, label);
  };
  const ours = await smrOfDeletes(page.locator('#table-rates'), 'SMR');
  await subjectChoice(page).selectOption('two');
  const theirs = await smrOfDeletes(page.locator('#table-rates'), 'SMR');
  await page.locator('#side-by-side').getByLabel('B', {exact: true}).selectOption(`${first}, enumeration of delete`);
  await page.locator('#side-by-side').getByLabel('B', {exact: true}).selectOption(`${first}, sample`);
  await page.reload();
  const table = page.locator('#table-comparison');
  assert.notDeepEqual(ours, theirs);
  assert.deepEqual([await smrOfDeletes(table, 'SMR, A'), await smrOfDeletes(table, 'SMR, B')], [theirs, ours]);
  assert.equal(await page.locator('#side-by-side figure').count(), 4);
});

onPage('what is saved names its subject and level', {}, async page => {
  await subjectChoice(page).selectOption('two');
  const figure = page.locator('#statements figure').first();
  const svg = await saved(page, figure, 'SVG');
  assert.equal(svg.name, 'two-sample-statement-level-smr-by-kind.svg');
  assert.match(svg.text, /^<svg [^>]*xmlns=[^]*<rect[^]*>two, sample, statement level</);
  assert.match((await saved(page, figure, 'CSV')).text, /^subject,design,level,.*smr,smr_low,smr_high\ntwo,sample,statement,/);
  await subjectChoice(page).selectOption(first);
  const table = page.locator('#table-rates');
  await table.getByRole('searchbox').fill('line delete');
  assert.match((await saved(page, table, 'CSV')).text, /^subject,design,level,size,.*\n"<b>'""&_%",sample,line,1,delete,sampled,\d+,.*\n$/);
  const latex = (await saved(page, table, 'LaTeX')).text;
  assert.ok(latex.includes('\\textless{}b\\textgreater{}\'"\\&\\_\\%, sample, line and statement level}'), latex);
  assert.match(latex, /\\midrule\n +line & 1 & delete & sampled & .*\d\\% \(.*\\\\\n +\\bottomrule/);
});

onPage('no raw key and no broken number shows', {}, async page => {
  for (const subject of ['two', '(all)']) {
    await subjectChoice(page).selectOption(subject);
    const texts = await page.locator('main :is(th, td, p, li, text)').allTextContents();
    assert.deepEqual(texts.filter(text => /[a-z]_[a-z]|compiler\.err|NaN|undefined\b|null|\d{4}(?<!\.\d{4})/.test(text)), []);
    assert.doesNotMatch(await page.locator('main').innerHTML(), /NaN|Infinity/);
  }
});

onPage('on a phone, figures keep their labels and diffs stay in view', phone, async page => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
  const last = page.locator('#table-rates td').last();
  await last.scrollIntoViewIfNeeded();
  await assertInView(page, last);
  await assertInView(page, subjectChoice(page));
  assert.equal(await last.evaluate(cell => getComputedStyle(cell, '::before').content), '"NVR"');
  const table = page.locator('#table-deletable_statements');
  await table.locator('td').getByRole('button', {name: 'diff'}).first().click();
  await assertInView(page, table.locator('.diff'));
  await table.getByRole('link').last().click();
  await assertInView(page, page.locator('dialog details[open] .diff').first());
});

onPage('a dark screen gets light ink', {colorScheme: 'dark'}, async page => {
  const colour = (selector, name) => page.locator(selector).first().evaluate((it, key) => getComputedStyle(it)[key], name);
  assert.deepEqual([await colour('body', 'backgroundColor'), await colour('svg text', 'fill')],
                   ['rgb(21, 24, 28)', 'rgb(228, 231, 235)']);
});

onPage('without scripts it is the text report', {javaScriptEnabled: false}, async page => {
  assert.match(await page.locator('body').innerText(), /# Findings[^]*# Rates/);
});
