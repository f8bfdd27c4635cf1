// The one script of every page. It starts the parts that all pages share, and then those of the page's kind.
import './older-browsers.js';
import type { Kind } from '../../store/manifest.js';
import { element, on } from './dom.js';
import { startRunPage } from './run-page.js';
import { startTables } from './tables.js';
import { startTournamentPage } from './tournament-page.js';
import { startViewer } from './viewer.js';

const CONFIRMATION_MILLISECONDS = 1500;

/** Each is given its page's `data`. A page that only has games to watch needs none. */
const STARTS: Partial<Record<Kind, (data: never) => void>> = {
  run: startRunPage,
  tournament: startTournamentPage,
};

document.body.classList.add('scripted');
startCopyButtons();
startTables();
startViewer();
STARTS[document.body.dataset.kind as Kind]?.(JSON.parse(element('#data').textContent) as never);

/** Makes the button of each `command` work. */
function startCopyButtons(): void {
  on('click', '[data-copy]', (button) => {
    getSelection()?.selectAllChildren(button.previousElementSibling as Element);
    // Unlike navigator.clipboard, this also works on a page that is served without https.
    button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
    window.setTimeout(() => button.replaceChildren('Copy'), CONFIRMATION_MILLISECONDS);
  });
}
