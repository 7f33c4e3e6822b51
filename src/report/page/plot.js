// Plots, by Observable Plot. Each is one SVG with its title and legend, so that it can be saved.

const plotWidth = 380;
const letterWidth = 5.8;
const lineHeight = 14;
const longestLabel = 36;
const mostBars = {ranked: 10, other: 60};

/** These can be told apart in print, and by colour-blind readers. */
const [blue, orange, purple, grey] = ['#2f7fc1', '#d9730d', '#7a4fa3', '#8a8f98'];
const colours = new Map([['statement', orange], ['expression', purple], ['all', grey], ['dearer', grey]]);
const colourOf = series => series.startsWith('B: ') ? orange : colours.get(series) ?? blue;

function tickFormat(unit) {
  const digits = d3.format(',.4~r');
  if (unit === 'share') {
    return tick => `${digits(100 * tick)}%`;
  }
  if (unit === 'time') {
    return tick => {
      const [size, name] = [[1e9, 's'], [1e6, 'ms']].find(([least]) => tick >= least) ?? [1e3, 'µs'];
      return tick === 0 ? '0' : `${digits(tick / size)} ${name}`;
    };
  }
  return tick => unit === 'count' && !Number.isInteger(tick) ? '' : digits(tick);
}

/** Without the package of a class. */
function shortened(label) {
  const name = label.replace(/^([a-z]\w*\.)+(?=[A-Z])/, '');
  return name.length > longestLabel ? `${name.slice(0, longestLabel - 1)}…` : name;
}

function pointsOf(plot, table, rows) {
  return rows.map(row => {
    const at = key => key === 'subject' ? cellOf([row.subject]) : cellAt(table, row, key) ?? cellOf(['', null]);
    const [series, x, y] = [at(plot.series).text, at(plot.x), at(plot.y)];
    const label = ['scatter', 'front'].includes(plot.shape) ? row.cells[0].text : x.text;
    return {series, label, x: x.value, y: y.value, low: y.low, high: y.high, fit: at(plot.fit).value,
            colour: colourOf(series), tip: `${series} ${label}: ${y.text}`.trim()};
  });
}

const barLimit = table => table.ranked ? mostBars.ranked : mostBars.other;

function barOptions(plot, table, all, marginTop) {
  const labels = distinct(all.map(it => it.label)).slice(0, barLimit(table));
  const points = all.filter(it => labels.includes(it.label));
  // A bar's place is its label's and its series', and a gap follows each label's bars.
  const groups = labels.map(label => points.filter(it => it.label === label));
  let end = 0;
  const ticks = groups.map(group => {
    group.forEach((point, i) => point.place = end + i);
    end += group.length + 0.5;
    return (group[0].place + end - 0.5) / 2;
  });
  const {heading, unit} = columnOf(table, plot.y);
  return {
    height: marginTop + 13 * end + 40,
    marginLeft: 16 + letterWidth * d3.max(labels, label => shortened(label).length),
    x: {label: heading + (plot.x === 'size' ? ', by patch size' : ''), labelAnchor: 'center', nice: true, grid: true,
        ticks: 4, tickFormat: tickFormat(unit), domain: [0, d3.max(points, it => it.high ?? it.y) || 1]},
    y: {domain: [end, -0.5], label: null, ticks, tickSize: 0, tickPadding: 6,
        tickFormat: tick => shortened(labels[ticks.indexOf(tick)])},
    marks: [
      Plot.rect(points, {x1: 0, x2: 'y', y1: 'place', y2: it => it.place + 0.92, fill: 'colour', title: 'tip'}),
      Plot.ruleY(points, {x1: 'low', x2: 'high', y: it => it.place + 0.46, marker: 'tick'}),
    ],
  };
}

/** Logarithmic if the values span more than `span` times. */
function scaleOf(column, values, span) {
  const isWide = d3.min(values) > 0 && d3.max(values) > span * d3.min(values);
  const format = tickFormat(column.unit);
  const isRound = tick => /^(1|2|5)e/.test(tick.toExponential());
  return {label: column.heading, labelAnchor: 'center', grid: true, nice: !isWide, zero: !isWide, ticks: isWide ? 3 : 5,
          type: isWide ? 'log' : 'linear', tickFormat: tick => !isWide || isRound(tick) ? format(tick) : ''};
}

function pointOptions(plot, table, points, marginTop) {
  const isCurve = plot.shape === 'curves';
  const xy = {x: 'x', y: 'y'};
  const marks = [Plot.dot(points, {...xy, r: 3, fill: 'colour', fillOpacity: isCurve ? 1 : 0.7, title: 'tip'})];
  if (isCurve) {
    marks.push(Plot.ruleX(points, {x: 'x', y1: 'low', y2: 'high', stroke: 'colour'}));
  }
  if (plot.fit) {
    marks.push(Plot.line(points, {x: 'x', y: 'fit', z: 'series', stroke: 'colour', strokeDasharray: '5 3'}));
  }
  if (plot.shape === 'front') {
    const room = d3.max(points, it => it.y) / 16;
    let named = 0;
    const isLeft = it => it.x < d3.max(points, other => other.x) / 2;
    const labelled = points.filter(it => it.y - named >= room && (named = it.y, true));
    const text = {...xy, text: it => shortened(it.label)};
    marks.push(Plot.line(points, {...xy, stroke: grey}),
               Plot.text(labelled.filter(isLeft), {...text, textAnchor: 'start', dx: 8, dy: 4}),
               Plot.text(labelled.filter(it => !isLeft(it)), {...text, textAnchor: 'end', dx: -8, dy: -4}));
  }
  const x = scaleOf(columnOf(table, plot.x), points.map(it => it.x), plot.shape === 'scatter' ? 100 : Infinity);
  const y = scaleOf(columnOf(table, plot.y), points.map(it => it.y), isCurve ? 4 : Infinity);
  return {height: marginTop + 230, marginLeft: 68, marks, y, x: plot.x === 'size' ? {...x, label: 'edits in a patch', zero: false} : x};
}

/** Lines of text above a plot. Each is a text and its attributes. */
function addHeading(svg, lines) {
  lines.forEach(([text, attributes], i) => {
    const line = d3.select(svg).append('text').text(text).attr('x', 6).attr('y', (i + 1) * lineHeight).attr('text-anchor', 'start');
    Object.entries(attributes).forEach(([name, value]) => line.attr(name, value));
  });
}

function drawPlot(plot, table, rows, whose) {
  const points = pointsOf(plot, table, rows);
  const wordsInALine = new RegExp(`\\S.{0,${Math.floor(plotWidth / letterWidth)}}(?=\\s|$)|\\S+`, 'g');
  const labels = distinct(points.map(it => it.label)).length;
  const cut = plot.shape === 'bars' && labels > barLimit(table) ? `. The first ${barLimit(table)} of ${labels}` : '';
  const heading = [
    [capitalised(plot.title), {'font-size': 13, 'font-weight': 'bold'}],
    ...(whose + cut).match(wordsInALine).map(line => [line, {opacity: 0.75}]),
    ...distinct(points.map(it => it.series)).filter(Boolean).map(it => [`■ ${it}`, {fill: colourOf(it)}]),
  ];
  const marginTop = (heading.length + 1) * lineHeight;
  const options = (plot.shape === 'bars' ? barOptions : pointOptions)(plot, table, points, marginTop);
  const svg = Plot.plot({
    ...options, width: plotWidth, marginTop, marginRight: 28, marginBottom: 38, color: {type: 'identity'},
    x: {...options.x, labelArrow: false}, y: {...options.y, labelArrow: false},
    ariaLabel: `${capitalised(plot.title)}: ${whose}`,
  });
  addHeading(svg, heading);
  return svg;
}

/** The rows that a plot can show. */
function plottedRows(plot, table) {
  const has = (row, key) => cellAt(table, row, key).value !== null;
  return table.rows.filter(row => has(row, plot.y) && (plot.shape === 'bars' || has(row, plot.x)) &&
      plot.where.every(([key, value]) => String(cellAt(table, row, key).value) === value));
}

function figureView(plot, table, rows) {
  const whose = describeRows(table, rows);
  const svg = drawPlot(plot, table, rows, whose);
  const keys = [table.columns[0].key, 'level', ...plot.where.map(([key]) => key), plot.series, plot.x, plot.y, plot.fit];
  const columns = table.columns.filter(it => keys.includes(it.key));
  return element('figure', {}, svg, element('figcaption', {className: 'controls'},
      button('SVG', () => save(plot.title, whose, 'svg', svgText(svg))),
      button('CSV', () => save(plot.title, whose, 'csv', csvOf(table, rows, columns)))));
}
