// All that the reader chooses is kept in the address, so that it can be sent and Back undoes it.
//   subject, design  whose figures the page shows
//   at               the section in view
//   a, b             the two that are side by side
//   of, with method, file and line, or with test: the source that is open, and whose it is

const choices = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const nothingOpen = {of: '', method: '', file: '', line: '', test: ''};

/** An empty value takes a choice back. */
function addressWith(changes) {
  const entries = Object.entries({...choices(), ...changes}).filter(([, value]) => value !== '');
  return '#' + new URLSearchParams(entries);
}

function go(changes) {
  history.pushState(null, '', addressWith(changes));
  dispatchEvent(new PopStateEvent('popstate'));
}

function link(text, changes) {
  const anchor = element('a', {href: addressWith(changes)}, text);
  anchor.onclick = event => {
    event.preventDefault();
    go(changes);
  };
  return anchor;
}

/** `options` are pairs of a value and its text. */
function choiceOf(label, options, chosen, choose) {
  const select = element('select', {ariaLabel: label, autocomplete: 'off'},
      ...options.map(([value, text]) => new Option(text, value, false, value === chosen)));
  select.onchange = () => choose(select.value);
  return element('label', {}, element('span', {}, label), select);
}

/** The subject and design on show. What the address does not say, or says wrongly, is the first. */
function chosenView() {
  const wanted = choices();
  const isAll = wanted.subject === allSubjects && subjects.length > 1;
  const subject = isAll || subjects.includes(wanted.subject) ? wanted.subject : subjects[0];
  const owners = report.owners.filter(owner => isAll || owner.subject === subject);
  const designs = distinct(owners.map(owner => owner.design));
  return {isAll, subject, owners, designs, design: designs.includes(wanted.design) ? wanted.design : designs[0]};
}

/** The chosen subject's rows: of the chosen design or, if that has none, of the first that has. */
function rowsInView(rows, view) {
  const own = rows.filter(row => view.owners.includes(row.owner));
  const design = own.some(row => row.owner.design === view.design) ? view.design : own[0]?.owner.design;
  return own.filter(row => row.owner.design === design);
}
