// The script of a tournament's page, which shows the entrant that the reader chooses.
import { html } from '../html.js';
import { addressOf, type TournamentData } from '../tournament/data.js';
import { entrantView } from '../tournament/entrant.js';
import { followAddress, parameter, setAddress } from './address.js';
import { element, fill, goTo, on, warn } from './dom.js';
import { goToNamedGame, showGames } from './viewer.js';

export function startTournamentPage(data: TournamentData): void {
  /** A name that is nobody's shows nobody, since the reader would take another's results for their own. */
  function show(): void {
    const name = parameter('entrant') ?? data.entries[0].species;
    const entry = data.entries.find(({ species }) => species.normalize() === name.normalize());
    const view = entry && entrantView(data, entry);
    element<HTMLSelectElement>('#choose-entrant').value = entry?.species ?? '';
    warn(element('#entrant'), !entry && `No entrant is called “${name}”. Choose one from the list.`);
    fill('#entrant-summary', html`${view?.summary}`);
    fill('#matchups', html`${view?.matchups}`);
    showGames('#viewer', view?.games ?? [], view?.listed);
  }

  on<HTMLSelectElement>('change', '#choose-entrant', ({ value }) => {
    setAddress(addressOf(value));
    show();
  });
  followAddress((isNew) => {
    show();
    if (isNew && !goToNamedGame() && parameter('entrant') !== undefined) goTo(element('#entrant'));
  });
}
