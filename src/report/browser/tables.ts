// Keeps a wide table's figures whole, on a narrow screen and on paper.

/** Beside the label, on an upright page. */
const PRINTED_COLUMNS = { grid: 25, other: 11 };

export function startTables(): void {
  // Scrolling does not bubble.
  document.addEventListener(
    'scroll',
    ({ target }) => target instanceof HTMLElement && coverCutColumn(target),
    true,
  );
  window.addEventListener('resize', () =>
    document.querySelectorAll<HTMLElement>('.scrolling').forEach(coverCutColumn),
  );
  window.addEventListener('beforeprint', () => document.querySelectorAll('table').forEach(splitForPaper));
  window.addEventListener('afterprint', () => {
    for (const part of document.querySelectorAll('.printed-parts')) part.remove();
  });
}

/** Half under the rows' labels, 17.88 would read as 7.88. So the labels cover the rest of that column too. */
function coverCutColumn(box: HTMLElement): void {
  const cells = [...(box.querySelector<HTMLTableRowElement>('tbody tr')?.cells ?? [])];
  const [label, ...columns] = cells.map((cell) => cell.getBoundingClientRect());
  const cut = columns.find(({ left, right }) => left < label.right - 1 && right > label.right);
  // One that can never be seen whole has to be read in parts.
  const isCovered = cut && cut.width <= box.clientWidth - label.width;
  box.style.setProperty('--covered', `${isCovered ? cut.right - label.right : 0}px`);
}

/** Puts the table in front of itself as several, each with the labels and some of the columns. */
function splitForPaper(table: HTMLTableElement): void {
  const most = PRINTED_COLUMNS[table.closest('.grid') ? 'grid' : 'other'];
  const columns = table.rows[0].cells.length - 1;
  if (columns <= most || table.previousElementSibling) return;
  const each = Math.ceil(columns / Math.ceil(columns / most));
  const parts = Object.assign(document.createElement('div'), { className: 'printed-parts' });
  for (let first = 0; first < columns; first += each) {
    const part = parts.appendChild(table.cloneNode(true) as HTMLTableElement);
    part.style.setProperty('--columns', String(each));
    for (const row of part.rows) {
      const [label, ...cells] = row.cells;
      row.replaceChildren(label, ...cells.slice(first, first + each));
    }
  }
  table.before(parts);
}
