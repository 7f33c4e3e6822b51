// A method's source as a heat map, and a test's with the variants that it kills.

const heatColour = '#2f9e6b';
const heatOpacity = share => 0.75 * Math.sqrt(share);
const heatBackground = share => `rgb(47 158 107 / ${heatOpacity(share)})`;
const heatMaps = d3.group(report.heatMaps, map => map.method);
const killers = d3.group(report.killers, killer => killer.test);

/** A row of several subjects together leads to whichever has the method. */
function heatMapOf(owner, {method, file}) {
  return heatMaps.get(method)?.find(map => map.file === file && (owner.isSummary || isOwnedBy(map, owner)));
}

const killerOf = (owner, test) => killers.get(test)?.find(killer => isOwnedBy(killer, owner));

function methodLink(text, owner, {method, file, line}) {
  const of = report.owners.indexOf(owner);
  return heatMapOf(owner, {method, file}) ? link(text, {...nothingOpen, of, method, file, line: line || ''}) : text;
}

function testLink(test, owner) {
  return killerOf(owner, test) ? link(test, {...nothingOpen, of: report.owners.indexOf(owner), test}) : test;
}

const readable = text => text.replaceAll('\t', '    ').replace(/\p{Cc}/gu, ' ');

/** A heat map's lines, with the counts of the chosen levels. */
function heatRows(map, levels) {
  const sum = counts => d3.sum(levels, level => counts[levelNames.indexOf(level)]);
  return map.lines.map((line, i) => {
    const [tried, passed] = [sum(line.tried), sum(line.passed)];
    return {
      number: map.first_line + i, tried, passed, share: tried ? passed / tried : 0,
      counts: tried ? `${grouped(passed)}/${grouped(tried)}` : '', text: readable(line.text),
      survivors: line.survivors.filter(one => levels.includes(one.edits.split(' ')[0])),
    };
  });
}

function heatSvg(map, whose, rows) {
  const heading = [map.method, whose, 'line    pass/all'];
  const lines = [...heading, ...rows.map(row => `${String(row.number).padStart(4)} ${row.counts.padStart(11)}  ${row.text}`)];
  const width = 16 + 6.7 * d3.max(lines, line => line.length);
  const svg = d3.create('svg').attr('width', width).attr('height', lineHeight * lines.length + 8)
      .attr('font-family', 'monospace').attr('font-size', 11);
  svg.selectAll('rect').data(rows).join('rect').attr('y', (_, i) => lineHeight * (heading.length + i) + 4)
      .attr('width', width).attr('height', lineHeight).attr('fill', heatColour).attr('opacity', row => heatOpacity(row.share));
  addHeading(svg.node(), lines.map(line => [line.replaceAll(' ', '\u00a0'), {}]));
  return svg.node();
}

function variantView({variant, edits, diff}, remark) {
  return element('div', {className: 'variant'}, `Variant ${variant}: ${edits} `, element('small', {}, remark), diffView(diff));
}

function leftOutNote(count) {
  return count > 0 ? [element('p', {}, `${grouped(count)} more are not in this page; 'mutascape export --format diffs' has all.`)] : [];
}

/** The diffs of a line's passing edits open just below it. */
function lineView(row, isOpen) {
  const parts = [row.number, row.counts, row.text].map(text => element('span', {}, text));
  const line = element(row.passed > 0 ? 'summary' : 'div', {className: 'line'}, ...parts);
  line.style.background = heatBackground(row.share);
  if (row.passed === 0) {
    return line;
  }
  const survivors = element('div', {className: 'survivors'},
      ...row.survivors.map(it => variantView(it, it.because)), ...leftOutNote(row.passed - row.survivors.length));
  return element('details', {open: isOpen}, line, survivors);
}

function heatMapView(map, openLine) {
  const present = levelNames.filter((_, level) => map.lines.some(line => line.tried[level] > 0));
  const source = element('div', {className: 'source'});
  let levels;
  let rows;
  const show = chosen => {
    levels = chosen;
    rows = heatRows(map, levels.split(' and '));
    source.replaceChildren(...rows.map(row => lineView(row, row.number === openLine)));
  };
  show(present.join(' and '));
  const whose = () => `${map.subject}, ${map.design}, ${levels} level`;
  const csv = () => csvText([
    ['subject', 'design', 'level', 'method', 'line', 'tried', 'passed'],
    ...rows.map(row => [map.subject, map.design, levels, map.method, row.number, row.tried, row.passed]),
  ]);
  const scale = element('span', {className: 'scale'}, 'none pass → all pass');
  scale.style.background = `linear-gradient(to right, ${[0, .25, .5, .75, 1].map(heatBackground)})`;
  return [
    element('h2', {}, map.method),
    element('p', {}, `${map.subject}, ${map.design}: ${map.file}. Each line has the distinct single edits that ` +
        'start there: those that pass, and all. Choose a green line for their diffs.'),
    element('div', {className: 'controls'},
        choiceOf('Level', distinct([levels, ...present]).map(it => [it, it]), levels, show),
        button('SVG', () => save(shortened(map.method), whose(), 'svg', svgText(heatSvg(map, whose(), rows)))),
        button('CSV', () => save(shortened(map.method), whose(), 'csv', csv())), scale),
    source,
  ];
}

function killerView(killer, owner) {
  const {source, kills, variants} = killer;
  const lines = source?.text.trimEnd().split('\n').map(
      (text, i) => lineView({number: source.first_line + i, counts: '', text: readable(text), passed: 0, share: 0}));
  return [
    element('h2', {}, killer.test),
    element('p', {}, `${killer.subject}, ${killer.design}: ${source?.file ?? 'the database does not have its source'}.`),
    element('div', {className: 'source'}, ...lines ?? []),
    element('h3', {}, `It kills ${grouped(variants)} distinct ${variants === 1 ? 'variant' : 'variants'}`),
    ...kills.map(kill => variantView(kill, methodLink(kill.method, owner, kill))),
    ...leftOutNote(variants - kills.length),
  ];
}

/** Opens what the address names, or closes what is open. */
function showSource() {
  const dialog = document.querySelector('dialog');
  const wanted = choices();
  const owner = report.owners[wanted.of];
  const map = owner && heatMapOf(owner, wanted);
  const killer = owner && killerOf(owner, wanted.test);
  if (!map && !killer) {
    dialog.close();
    dialog.replaceChildren();
    return;
  }
  const close = () => go(nothingOpen);
  dialog.oncancel = close;
  dialog.replaceChildren(Object.assign(button('Close', close), {className: 'close'}),
                         ...map ? heatMapView(map, Number(wanted.line)) : killerView(killer, owner));
  dialog.showModal();
  dialog.scrollTop = 0;
  dialog.querySelector('details[open] > summary')?.scrollIntoView({block: 'center'});
}
