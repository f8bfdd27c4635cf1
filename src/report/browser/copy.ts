import { on } from './dom.js';

const CONFIRMATION_MILLISECONDS = 1500;

/** Makes the button of each `command` work. */
export function startCopyButtons(): void {
  on('click', '[data-copy]', (button) => {
    getSelection()?.selectAllChildren(button.previousElementSibling as Element);
    // Unlike navigator.clipboard, this also works on a page that is served without https.
    button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
    window.setTimeout(() => button.replaceChildren('Copy'), CONFIRMATION_MILLISECONDS);
  });
}
