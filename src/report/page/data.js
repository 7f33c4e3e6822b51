// The report's data, as src/report/html.cpp writes it. The files of this folder are joined into one
// script. Whatever comes from the database goes into the page as text, never as markup.
'use strict';

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const capitalised = text => text.charAt(0).toUpperCase() + text.slice(1);
const distinct = values => [...new Set(values)];
const grouped = number => number.toLocaleString('en-US');

function cellOf([text, value = text, low = null, high = null]) {
  return {text, value, low, high};
}

const report = JSON.parse(document.getElementById('report').textContent);
const tables = new Map(report.chapters.flatMap(chapter => chapter.tables).map(it => [it.id, it]));
for (const table of tables.values()) {
  for (const row of table.rows) {
    row.owner = report.owners[row.owner];
    row.subject ??= row.owner.subject;
    row.cells = row.cells.map(cellOf);
  }
}

const subjects = distinct(report.owners.filter(it => !it.isSummary).map(it => it.subject));
/** Stands for all of them in the address. */
const allSubjects = '(all)';

const levelNames = ['line', 'statement', 'expression'];

const columnOf = (table, key) => table.columns.find(column => column.key === key);
const cellAt = (table, row, key) => row.cells[table.columns.indexOf(columnOf(table, key))];
const isNumeric = column => !['text', 'test', 'diff'].includes(column.unit);
const isOwnedBy = (thing, owner) => thing.subject === owner.subject && thing.design === owner.design;

/** The levels of edit that some rows of a table are about, as in "line and statement". */
function levelsOf(table, rows) {
  if (table.level) {
    return table.level;
  }
  if (columnOf(table, 'level')) {
    const levels = distinct(rows.map(row => cellAt(table, row, 'level').text)).filter(it => it !== 'all');
    return d3.sort(levels, level => levelNames.indexOf(level)).join(' and ');
  }
  const isSource = (owner, row) =>
      owner === row.owner || (row.owner.isSummary && owner.design === row.owner.design);
  const owners = report.owners.filter(owner => rows.some(row => isSource(owner, row)));
  return distinct(owners.flatMap(it => it.levels.split(' and '))).filter(Boolean).join(' and ');
}

/** Whose figures they are: "gson, sample, line and statement level". */
function describeRows(table, rows) {
  const names = distinct(rows.filter(row => !row.owner.isSummary).map(row => row.subject));
  const summaries = distinct(rows.map(row => row.subject)).map(it => it.replace(/^\((.*)\)$/, '$1'));
  const whose = names.length > 3 ? [`${names.length} subjects`] : names.length > 0 ? names : summaries;
  const levels = levelsOf(table, rows);
  return [...whose, ...distinct(rows.map(row => row.owner.design)), levels && `${levels} level`]
      .filter(Boolean).join(', ');
}
