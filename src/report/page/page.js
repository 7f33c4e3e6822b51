// The page: its findings, its chapters and the table of contents, for the subject in the address.

/** Those of the design in view, and those that are nobody's. */
function noteViews(notes, view, design = view.design) {
  const isInView = note => note.subject === undefined ||
      (note.design === design && (view.isAll || note.subject === view.subject));
  return notes.filter(isInView).map(note => element('p', {className: 'note'},
      view.isAll && note.subject ? `${note.subject}: ${note.text}` : capitalised(note.text)));
}

function findingsView(view) {
  const designs = distinct([view.design, ...view.designs]);
  const owners = designs.flatMap(design => view.owners.filter(owner => owner.design === design));
  const isSummed = owner => !owner.isSummary && owners.some(it => it.isSummary && it.design === owner.design);
  const lists = owners.filter(owner => !isSummed(owner)).map(owner => [owner, report.findings.filter(it => isOwnedBy(it, owner))])
      .filter(([, findings]) => findings.length > 0);
  return [
    ...lists.map(([owner, findings], i) => element('details', {open: i === 0},
        element('summary', {}, nameOf(owner)), element('ul', {}, ...findings.map(it => element('li', {}, it.text))))),
    element('dl', {}, ...report.terms.flatMap(term => [element('dt', {}, term.name), element('dd', {}, term.meaning)])),
  ];
}

/** For all subjects, a plot has their medians unless it is made to hold them all. */
function figuresOf(plot, view) {
  const table = tables.get(plot.table);
  if (plot.x === 'subject' && !view.isAll) {
    return [];
  }
  const rows = rowsInView(plottedRows(plot, table), view);
  const [summaries, own] = [true, false].map(wanted => rows.filter(row => row.owner.isSummary === wanted));
  if (plot.pooled) {
    return own.length > 0 ? [figureView(plot, table, own)] : [];
  }
  const groups = d3.group(summaries.length > 0 ? summaries : own, row => row.owner);
  return [...groups.values()].map(group => figureView(plot, table, group));
}

function chapterView(chapter, view) {
  const parts = chapter.tables.flatMap(table => {
    // This one says what the page has, so it has every subject.
    const rows = table.id === 'subjects' ? table.rows : rowsInView(table.rows, view);
    return rows.length > 0 ? [new TableView(table, rows).view(noteViews(table.notes, view, rows[0].owner.design))] : [];
  });
  const figures = chapter.plots.flatMap(plot => figuresOf(plot, view));
  if (figures.length > 0) {
    parts.unshift(element('div', {className: 'figures'}, ...figures));
  }
  parts.unshift(...noteViews(chapter.notes, view));
  return parts.length > 0 ? parts : [element('p', {}, 'These runs have no data for it.')];
}

function sectionsOf(view) {
  const sections = report.chapters.map(chapter => ({...chapter, parts: chapterView(chapter, view)}));
  if (comparable.length > 1) {
    sections.splice(sections.findIndex(it => it.id === 'rates') + 1, 0,
                    {id: 'side-by-side', title: 'Side by side', parts: comparisonView(view)});
  }
  if (report.findings.length + report.terms.length > 0) {
    sections.unshift({id: 'findings', title: 'Findings', parts: findingsView(view)});
  }
  return sections;
}

const contents = document.querySelector('nav');
const main = document.querySelector('main');

/** The last that begins in the upper third of the window. */
function sectionInView() {
  const sections = [...main.children];
  return sections.findLast(it => it.getBoundingClientRect().top < innerHeight / 3) ?? sections[0];
}

function markSectionInView() {
  const {id} = sectionInView();
  contents.querySelectorAll('a').forEach(it => it.ariaCurrent = it.dataset.section === id ? 'location' : null);
}

function choiceViews(view) {
  const choose = key => value => go({[key]: value, at: sectionInView().id});
  const parts = [];
  if (subjects.length > 1) {
    const options = [...subjects.map(it => [it, it]), [allSubjects, `All ${subjects.length}, with medians`]];
    parts.push(choiceOf('Subject', options, view.subject, choose('subject')));
  }
  if (view.designs.length > 1) {
    parts.push(choiceOf('Runs', view.designs.map(it => [it, it]), view.design, choose('design')));
  }
  return parts;
}

function drawPage(view) {
  const sections = sectionsOf(view);
  main.replaceChildren(...sections.map(({id, title, parts}) => element('section', {id}, element('h2', {}, title), ...parts)));
  const links = sections.map(({id, title}) => {
    const anchor = link(title, {at: id});
    anchor.dataset.section = id;
    anchor.addEventListener('click', () => document.getElementById(id).scrollIntoView());
    return anchor;
  });
  const focused = document.activeElement.ariaLabel;
  contents.replaceChildren(element('div', {className: 'controls'}, ...choiceViews(view)), element('div', {className: 'links'}, ...links));
  [...contents.querySelectorAll('select')].find(it => it.ariaLabel === focused)?.focus();
}

let shown = {};

/** Redraws no more than has changed, so that filters and the place on the page outlast a dialog. */
function showAddress() {
  const view = chosenView();
  const {at, a, b} = choices();
  const figures = JSON.stringify([view.subject, view.design, a, b]);
  if (figures !== shown.figures) {
    drawPage(view);
  }
  if (figures !== shown.figures || at !== shown.at) {
    (document.getElementById(at) ?? document.documentElement).scrollIntoView();
  }
  shown = {figures, at};
  markSectionInView();
  showSource();
}

addEventListener('popstate', showAddress);
addEventListener('scroll', markSectionInView, {passive: true});
showAddress();
