// The script of a tournament's page, which shows the entrant that the reader chooses.
import { addressOf, type TournamentData } from '../tournament/data.js';
import { entrantView } from '../tournament/entrant.js';
import { element, fill, on, onAddress, parameterIn, setAddress } from './dom.js';
import { showGames } from './viewer.js';

export function startTournamentPage(data: TournamentData): void {
  function show(name: string | undefined): boolean {
    const named = data.entries.find(({ species }) => species === name);
    const entry = named ?? data.entries[0];
    const { summary, matchups, games, listed } = entrantView(data, entry);
    element<HTMLSelectElement>('#choose-entrant').value = entry.species;
    fill('#entrant-summary', summary);
    fill('#matchups', matchups);
    showGames('#viewer', games, listed);
    return named !== undefined;
  }

  function follow(fragment: string): void {
    if (show(parameterIn(fragment, 'entrant'))) element('#entrant').scrollIntoView();
  }

  onAddress(follow);
  on<HTMLSelectElement>('change', '#choose-entrant', ({ value }) => {
    show(value);
    setAddress(addressOf(value));
  });
  follow(location.hash);
}
