// Added to a report by its test. It uses the page as a reader would, and leaves what it saw as text.
(() => {
  const saved = [];
  let lastBlob;
  HTMLAnchorElement.prototype.click = function() { saved.push({name: this.download, blob: lastBlob}); };
  URL.createObjectURL = blob => (lastBlob = blob, '#');
  window.Blob = class { constructor(parts) { this.text = parts.join(''); } };
  [...document.querySelectorAll('button')].filter(it => /^(SVG|CSV)$/.test(it.textContent)).forEach(it => it.click());
  const isPicture = text => {
    const svg = new DOMParser().parseFromString(text, 'image/svg+xml');
    return !svg.querySelector('parsererror') && svg.querySelector('rect, circle') && !/\bnan\b/i.test(text);
  };
  const diffs = [...document.querySelectorAll('.line:enabled')].map(line => {
    line.click();
    return document.getElementById('survivors-of-line').textContent;
  });
  const seen = {
    'plots not saved': document.querySelectorAll('figure, .heat').length -
        saved.filter(it => it.name.endsWith('.svg') && isPicture(it.blob.text)).length,
    tables: saved.filter(it => it.name.endsWith('.csv')).map(it => `${it.name}\n${it.blob.text}`),
    diffs: diffs.join('\n'),
    heading: document.querySelector('h1').textContent,
    foreign: document.querySelectorAll('img, b, link, [src], a:not([href^="#"])').length,
    paper: getComputedStyle(document.body).backgroundColor,
    ink: getComputedStyle(document.querySelector('svg text')).fill,
  };
  document.body.textContent = Object.entries(seen).map(([name, value]) => `\n${name}: ${value}`).join('') + '\n';
})();
