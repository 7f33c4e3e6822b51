// Downloads and heat maps. Whatever comes from the database goes in as text, never as markup.
'use strict';

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

/** Saves an SVG element, or the text of a CSV file. */
function save(title, content) {
  const csv = typeof content === 'string';
  const blob = csv ? new Blob([content], {type: 'text/csv'})
                   : new Blob([new XMLSerializer().serializeToString(content)], {type: 'image/svg+xml'});
  const name = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '').slice(-100);
  element('a', {href: URL.createObjectURL(blob), download: name + (csv ? '.csv' : '.svg')}).click();
}

function diffLines(diff) {
  const marks = {'+': 'added', '-': 'removed'};
  return diff.trimEnd().split('\n').map(line => element('span', {className: marks[line[0]] ?? ''}, line));
}

function setUpFigure(figure) {
  const views = figure.querySelectorAll('.view');
  const choice = figure.querySelector('select');
  choice.onchange = () => views.forEach((view, i) => view.hidden = i !== choice.selectedIndex);
  figure.querySelectorAll('button').forEach(button => button.onclick = () => {
    const view = views[choice.selectedIndex];
    const svg = view.querySelector('svg');
    save(`${svg.getAttribute('aria-label')} ${choice.value}`,
         button.dataset.save === 'svg' ? svg : view.dataset.csv);
  });
}

const heatColour = '#2f9e6b';
const heatOpacity = share => 0.75 * Math.sqrt(share);
const heatBackground = share => `rgb(47 158 107 / ${heatOpacity(share)})`;

/** A heat map's lines, with the counts of the chosen levels. */
function heatRows(map, levels) {
  const sum = counts => levels.reduce((total, level) => total + (counts[level] ?? 0), 0);
  const names = levels.map(level => ['line', 'statement', 'expression'][level]);
  return map.lines.map((line, i) => {
    const [number, tried, passed] = [map.first_line + i, sum(line.tried), sum(line.passed)];
    const counts = tried ? `${passed}/${tried}` : '';
    return {
      number, tried, passed,
      share: tried ? passed / tried : 0,
      text: `${String(number).padStart(4)} ${counts.padStart(9)}  ` +
          line.text.replaceAll('\t', '    ').replace(/\p{Cc}/gu, ' '),
      survivors: line.survivors.filter(one => names.includes(one.edits.split(' ')[0])),
    };
  });
}

function heatSvg(map, rows) {
  const lines = [map.method, 'line  pass/all', ...rows.map(row => row.text)];
  const width = 16 + 6.7 * lines.reduce((most, line) => Math.max(most, line.length), 0);
  const size = {width, height: 15 * lines.length + 8};
  return svgElement(
      'svg', {...size, viewBox: `0 0 ${width} ${size.height}`, 'font-family': 'monospace', 'font-size': 11},
      ...rows.map((row, i) => svgElement('rect', {
        y: 15 * (i + 2) + 4, width, height: 15, fill: heatColour, opacity: heatOpacity(row.share)})),
      ...lines.map((line, i) => svgElement('text', {x: 8, y: 15 * (i + 1)}, line.replaceAll(' ', '\u00a0'))));
}

function heatCsv(rows) {
  return 'line,tried,passed\n' + rows.map(row => `${row.number},${row.tried},${row.passed}\n`).join('');
}

function survivorsOf(row) {
  const more = row.passed - row.survivors.length;
  return [
    element('p', {}, `Line ${row.number}: ${row.passed} of ${row.tried} edits pass.` +
        (more > 0 ? ` ${more} of them are left out here; 'mutascape export --format diffs' has all.` : '')),
    ...row.survivors.flatMap(one => [
      element('div', {}, `Variant ${one.variant}: ${one.edits} `, element('small', {}, one.because)),
      element('pre', {className: 'diff'}, ...diffLines(one.diff)),
    ]),
  ];
}

function setUpHeatMaps(view, maps) {
  const total = (map, counts) => map.lines.flatMap(line => line[counts]).reduce((sum, count) => sum + count, 0);
  const several = new Set(maps.map(map => map.subject + map.design)).size > 1;
  const options = maps.map((map, i) => new Option(
      `${several ? `${map.subject}, ${map.design}: ` : ''}${map.method}: ` +
          `${total(map, 'passed')} of ${total(map, 'tried')} pass`, i));
  options.sort((a, b) => total(maps[b.value], 'passed') - total(maps[a.value], 'passed'));
  const search = element('input', {type: 'search', placeholder: 'Find a method', ariaLabel: 'Find a method'});
  const method = element('select', {ariaLabel: 'Method'}, ...options);
  const level = element('select', {ariaLabel: 'Level'}, new Option('all levels', '0,1,2'),
                        new Option('line edits', '0'), new Option('statement edits', '1'),
                        new Option('expression edits', '2'));
  const [source, survivors] = [element('div'), element('div', {id: 'survivors-of-line'})];
  const scale = element('span', {className: 'scale'}, 'none pass → all pass');
  scale.style.background = `linear-gradient(to right, ${[0, .25, .5, .75, 1].map(heatBackground)})`;
  let map = maps[0];
  let rows = [];

  function show() {
    map = maps[method.value] ?? map;
    rows = heatRows(map, level.value.split(','));
    const lines = rows.map(row => {
      const line = element('button', {className: 'line', disabled: row.passed === 0}, row.text);
      line.style.background = heatBackground(row.share);
      line.onclick = () => {
        lines.forEach(other => other.ariaPressed = other === line);
        survivors.replaceChildren(...survivorsOf(row));
      };
      return line;
    });
    source.replaceChildren(element('p', {}, map.file), ...lines);
    survivors.replaceChildren();
    lines[rows.reduce((best, row, i) => row.passed > rows[best].passed ? i : best, 0)].click();
  }

  search.oninput = () => {
    method.replaceChildren(...options.filter(it => it.text.toLowerCase().includes(search.value.toLowerCase())));
    method.selectedIndex = 0;
    show();
  };
  method.onchange = level.onchange = show;
  method.selectedIndex = 0;
  view.replaceChildren(
      element('div', {className: 'controls'}, search, method, level,
              element('button', {onclick: () => save(map.method, heatSvg(map, rows))}, 'SVG'),
              element('button', {onclick: () => save(map.method, heatCsv(rows))}, 'CSV'), scale),
      element('div', {className: 'heat'}, source, survivors));
  show();
}

document.querySelectorAll('figure').forEach(setUpFigure);
document.querySelectorAll('.diff').forEach(diff => diff.replaceChildren(...diffLines(diff.textContent)));
const heatMaps = JSON.parse(document.getElementById('heat-maps').textContent);
const heatView = document.getElementById('heat-view');
if (heatMaps.length > 0) {
  setUpHeatMaps(heatView, heatMaps);
} else {
  heatView.replaceChildren(element('p', {}, 'These runs have no tested single edits with their sources.'));
}
