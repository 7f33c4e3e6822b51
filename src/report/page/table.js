// A table that sorts, filters and can be saved.

const rowsAtFirst = 12;
const rowsAtATime = 500;

function diffView(diff) {
  const marks = {'+': 'added', '-': 'removed'};
  const lines = diff.trimEnd().split('\n');
  return element('pre', {className: 'diff'},
      ...lines.map(line => element('span', {className: marks[line[0]] ?? ''}, line)));
}

/** The diff opens in a row of its own, where it has the table's whole width. */
function diffButton(diff) {
  const below = element('tr', {className: 'opened'});
  const toggle = button('diff', () => {
    const row = toggle.closest('tr');
    toggle.ariaExpanded = !below.isConnected;
    if (below.isConnected) {
      below.remove();
    } else {
      below.replaceChildren(element('td', {colSpan: row.cells.length}, diffView(diff)));
      row.after(below);
    }
  });
  toggle.ariaExpanded = false;
  return toggle;
}

function cellContent(row, column, cell) {
  if (column.unit === 'diff') {
    return cell.text ? [diffButton(cell.text)] : [];
  }
  if (column.unit === 'test') {
    return [testLink(cell.text, row.owner)];
  }
  if (row.link && cell === row.cells[row.link.column]) {
    return [methodLink(cell.text, row.owner, row.link)];
  }
  const bracket = column.interval ? cell.text.indexOf('(') : -1;
  return bracket < 0 ? [cell.text] : [cell.text.slice(0, bracket), element('wbr'), element('small', {}, cell.text.slice(bracket))];
}

/** Numbers go by their size and text as a person would sort it. An empty cell comes last. */
function compareCells(a, b, direction) {
  if (a.text === '' || b.text === '') {
    return (a.text === '') - (b.text === '');
  }
  return direction * (typeof a.value === 'number' ? a.value - b.value : a.text.localeCompare(b.text, 'en', {numeric: true}));
}

class TableView {
  constructor(table, rows) {
    this.table = table;
    this.whose = describeRows(table, rows);
    const ownerColumns = [['subject', row => row.subject], ['design', row => row.owner.design]]
        .filter(([, textOf]) => distinct(rows.map(textOf)).length > 1);
    this.columns = [...ownerColumns.map(([heading]) => ({heading, unit: 'text'})), ...table.columns];
    this.entries = rows.map(row => ({row, cells: [...ownerColumns.map(([, textOf]) => cellOf([textOf(row)])), ...row.cells]}));
    this.sorted = {column: -1, direction: 1};
    this.limit = rowsAtFirst;
    this.filter = element('input', {type: 'search', placeholder: 'Filter', ariaLabel: `Filter: ${table.title}`, autocomplete: 'off'});
    this.filter.oninput = () => this.show();
    this.headings = this.columns.map((column, i) => element(
        'th', {scope: 'col', className: isNumeric(column) ? 'n' : ''}, button(column.heading, () => this.sortBy(i))));
    this.body = element('tbody');
    this.footer = element('p', {className: 'count'});
  }

  view(notes) {
    const {id, title, caption, folded} = this.table;
    this.show();
    return element('details', {className: 'table', id: `table-${id}`, open: !folded},
        element('summary', {}, title, ' ', element('small', {}, this.whose)),
        element('p', {}, caption), ...notes,
        element('div', {className: 'controls'}, this.filter,
            button('CSV', () => save(title, this.whose, 'csv', csvOf(this.table, this.chosen().map(it => it.row)))),
            button('LaTeX', () => save(title, this.whose, 'tex', latexOf(
                `${title}: ${this.whose}`, this.columns, this.chosen().map(it => it.cells.map(cell => cell.text)))))),
        element('div', {className: 'scroll'},
            element('table', {}, element('thead', {}, element('tr', {}, ...this.headings)), this.body)),
        this.footer);
  }

  sortBy(column) {
    const direction = column === this.sorted.column ? -this.sorted.direction : 1;
    this.sorted = {column, direction};
    const order = direction > 0 ? 'ascending' : 'descending';
    this.headings.forEach((heading, i) => heading.ariaSort = i === column ? order : null);
    this.show();
  }

  /** The entries that have each word of the filter somewhere, in the chosen order. */
  chosen() {
    const words = this.filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = ({cells}) => words.every(word => cells.some(
        (cell, i) => this.columns[i].unit !== 'diff' && cell.text.toLowerCase().includes(word)));
    const {column, direction} = this.sorted;
    const entries = this.entries.filter(matches);
    return column < 0 ? entries : entries.sort((a, b) => compareCells(a.cells[column], b.cells[column], direction));
  }

  rowView({row, cells}) {
    return element('tr', {className: row.owner.isSummary ? 'summary' : ''}, ...cells.map((cell, i) => {
      const column = this.columns[i];
      const kind = isNumeric(column) ? 'n' : cell.text.length > longestLabel ? 'long' : '';
      const view = element('td', {className: kind}, ...cellContent(row, column, cell));
      view.dataset.label = column.heading;
      return view;
    }));
  }

  show() {
    const chosen = this.chosen();
    this.body.replaceChildren(...chosen.slice(0, this.limit).map(entry => this.rowView(entry)));
    const left = chosen.length - this.limit;
    if (left > 0) {
      this.footer.replaceChildren(`${grouped(this.limit)} of ${grouped(chosen.length)} rows. `,
          button(left > rowsAtATime ? `Show ${rowsAtATime} more` : 'Show all', () => {
            this.limit += rowsAtATime;
            this.show();
          }));
    } else {
      this.footer.replaceChildren(chosen.length === 0 ? 'No row matches.' : '');
    }
  }
}
