// The rates of two subjects or designs, side by side.

const comparedKeys = ['compile_rate', 'smr', 'nvr'];
const labelKeys = ['level', 'size', 'operator'];
const comparable = distinct(tables.get('rates')?.rows.map(row => row.owner) ?? []);
const nameOf = owner => `${owner.subject}, ${owner.design}`;

/** In points, written as a percentage is. */
function differenceCell(a, b) {
  if (a.value === null || b.value === null) {
    return cellOf(['', null]);
  }
  const points = 100 * (a.value - b.value);
  return cellOf([`${points.toFixed(points !== 0 && Math.abs(points) < 0.995 ? 2 : 1)}%`, a.value - b.value]);
}

function comparisonTable(rates, a, b) {
  const labelOf = row => labelKeys.map(key => cellAt(rates, row, key).text).join('\n');
  const pairs = d3.group(rates.rows.filter(row => row.owner === a || row.owner === b), labelOf);
  const owner = {subject: `A: ${a.subject}; B: ${b.subject}`, design: `A: ${a.design}; B: ${b.design}`, levels: ''};
  const columnsFor = key => {
    const column = columnOf(rates, key);
    return [['a', 'A'], ['b', 'B'], ['difference', 'A - B']].map(([side, name]) => (
        {...column, key: `${key}_${side}`, heading: `${column.heading}, ${name}`, interval: side !== 'difference'}));
  };
  const rows = [...pairs.values()].map(pair => {
    const cellsFor = key => {
      const sides = [a, b].map(side => pair.find(row => row.owner === side))
          .map(row => row ? cellAt(rates, row, key) : cellOf(['', null]));
      return [...sides, differenceCell(...sides)];
    };
    const labels = labelKeys.map(key => cellAt(rates, pair[0], key));
    return {owner, subject: owner.subject, cells: [...labels, ...comparedKeys.flatMap(cellsFor)]};
  });
  return {
    id: 'comparison', title: 'Rates side by side', caption: 'Of distinct patches, by level, size and operator.',
    columns: [...labelKeys.map(key => columnOf(rates, key)), ...comparedKeys.flatMap(columnsFor)], rows,
  };
}

/** `rates` again, with columns that name each row's side and its bar. */
function barsTable(rates, a, b) {
  const rowsOf = (owner, side) => rates.rows.filter(row => row.owner === owner).map(row => {
    const [level, size, operator] = labelKeys.map(key => cellAt(rates, row, key).text);
    const texts = [`${side}: ${nameOf(owner)}`, `${level} ${operator}`, `${level}, ${size}`];
    return {...row, cells: [...row.cells, ...texts.map(text => cellOf([text]))]};
  });
  const more = ['side', 'level_and_operator', 'level_and_size'].map(key => ({key, unit: 'text'}));
  return {...rates, columns: [...rates.columns, ...more], rows: [...rowsOf(a, 'A'), ...rowsOf(b, 'B')]};
}

function comparisonView(view) {
  const rates = tables.get('rates');
  const named = name => comparable.find(owner => nameOf(owner) === name);
  const a = named(choices().a) ?? rowsInView(rates.rows, view)[0]?.owner ?? comparable[0];
  const others = comparable.filter(owner => owner !== a);
  const b = named(choices().b) ?? others.find(owner => owner.design === a.design) ?? others[0];
  const options = comparable.map(owner => [nameOf(owner), nameOf(owner)]);
  const bars = barsTable(rates, a, b);
  const plots = ['compile_rate', 'smr'].flatMap(y => [
    {title: `${columnOf(rates, y).heading} by operator`, x: 'level_and_operator', where: [['size', '1']], y},
    {title: `${columnOf(rates, y).heading} by patch size`, x: 'level_and_size', where: [['operator', 'all']], y},
  ]).map(plot => ({...plot, shape: 'bars', series: 'side'}));
  const table = comparisonTable(rates, a, b);
  return [
    element('div', {className: 'controls'},
        choiceOf('A', options, nameOf(a), name => go({a: name, at: 'side-by-side'})),
        choiceOf('B', options, nameOf(b), name => go({b: name, at: 'side-by-side'}))),
    element('div', {className: 'figures'}, ...plots.map(plot => [plot, plottedRows(plot, bars)])
        .filter(([, rows]) => rows.length > 0).map(([plot, rows]) => figureView(plot, bars, rows))),
    new TableView(table, table.rows).view([]),
  ];
}
