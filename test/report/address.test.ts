// What the address keeps, where the keyboard goes, and what is left without scripts.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { levels, runExperiment, tournament } from '../../src/index.js';
import { CHROMIUM, DESKTOP, PHONE, useBrowser } from '../support/browser.js';
import { sharedFolders, text } from '../support/files.js';

const ANTS = { game: 'ants', runs: 30, turns: 40, board: { population: { ants: 30, beetles: 5 } } };
const CAMPAIGN = { by: 'ants.win_rate', from: 0.8, to: 0.2, count: 3, tolerance: 0.2, generations: 1 };

const focusIn = (page) => page.evaluate(() => document.activeElement.textContent.slice(0, 60));

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  const open = useBrowser();
  const at = sharedFolders({
    sweep: (out) => runExperiment({ ...ANTS, sweep: { 'board.population.beetles': [2, 5, 8] } }, { out }),
    class: (out) => tournament(['rover', 'trap', 'food'], { runs: 2, turns: 20, out }),
    campaign: (out) => levels(ANTS, { ...CAMPAIGN, workers: 1, out }),
  });

  /** As a shared link does. */
  async function openAt(name, fragment) {
    const page = await open(await at(name), DESKTOP);
    const address = page.url() + fragment;
    await page.goto('about:blank');
    await page.goto(address);
    return page;
  }

  test('Back and Forward show what each address showed, and the keyboard follows a link', {
    tags: 'long',
  }, async () => {
    const page = await open(await at('sweep'), DESKTOP);
    const view = async () => [await page.innerText('#details h3'), await page.innerText('#overview h3')];
    const views = [await view()];
    const others = [1, 2, 3].filter((number) => !views[0][0].startsWith(`Scenario ${number}`));
    for (const number of others) {
      await page.locator(`#summary a[href="#scenario-${number}"]`).first().press('Enter');
      await page.getByRole('heading', { name: `Scenario ${number}:` }).waitFor();
      expect(await focusIn(page)).toBe('One scenario');
      if (number === others[1]) await page.locator('#metric').selectOption('turns_played');
      views.push(await view());
    }
    expect(views[2][1]).not.toBe(views[0][1]);
    for (const [go, index] of [
      ['goBack', 1],
      ['goBack', 0],
      ['goForward', 1],
      ['goForward', 2],
    ]) {
      await page[go]();
      await expect.poll(view).toEqual(views[index]);
    }
  });

  test('the player names its scenario and takes the keyboard, and the address keeps its game', async () => {
    const page = await openAt('sweep', '#scenario-3');
    expect(await page.innerText('#context')).toMatch(/^Scenario 3: .*8/);
    await page.getByLabel('Watch: Longest game').press('Enter');
    expect(await focusIn(page)).toBe('Longest game');
    await page.reload();
    expect(await page.innerText('#player')).toMatch(/^Longest game\s+Scenario 3/);
  });

  test('a scenario that the page lacks is named, until another is chosen', async () => {
    const page = await openAt('sweep', '#scenario-99');
    expect(await page.getByRole('alert').innerText()).toContain('no scenario 99');
    await page.locator('select[data-axis]').selectOption({ index: 0 });
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('an unknown entrant shows nobody, and Back to the first address shows the first', async () => {
    const page = await open(await at('class'), DESKTOP);
    const first = await page.innerText('#entrant');
    await page.goto(`${page.url()}#entrant=<b>rovr`);
    expect(await page.getByRole('alert').innerText()).toContain('“<b>rovr”');
    expect(await page.innerText('#entrant')).not.toMatch(/Rank|matchup|Watch/);
    expect(await page.getByLabel('Entrant').inputValue()).toBe('');
    await page.getByRole('link', { name: 'food' }).first().press('Enter');
    await page.getByRole('heading', { name: 'food', exact: true }).waitFor();
    expect(await focusIn(page)).toBe('One entrant');
    await page.evaluate(() => history.go(-2));
    await expect.poll(() => page.innerText('#entrant')).toBe(first);
  });

  test("a campaign's level is in the address, and its board can be saved alone", async () => {
    const page = await open(await at('campaign'), DESKTOP);
    await page.getByLabel('Watch: Level 3').click();
    expect(page.url()).toMatch(/#level=3$/);
    await page.reload();
    expect(await page.innerText('#player h3')).toBe('Level 3');
    for (const [link, file] of [
      ['Save this board', '03.txt'],
      ['levels/02.txt', '02.txt'],
    ]) {
      const [saved] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('link', { name: link }).click(),
      ]);
      expect(saved.suggestedFilename()).toBe(file);
      expect(readFileSync(await saved.path(), 'utf8')).toBe(text(await at('campaign'), 'levels', file));
    }
    await page.goto(page.url().replace('level=3', 'level=9'));
    expect(await page.getByRole('alert').innerText()).toContain('level 9');
  });

  test.each(['sweep', 'class'])(
    'with scripts off, the links of a %s are plain, and it says why',
    async (name) => {
      const page = await open(await at(name), { ...PHONE, javaScriptEnabled: false });
      const link = page.locator('table a[href^="#"]').last();
      await link.click();
      expect(await link.evaluate((element) => getComputedStyle(element).textDecorationLine)).toBe('none');
      const notice = page.locator('.no-script');
      expect(await notice.innerText()).toMatch(/Scripts are off.*links/);
      const { y, height } = await notice.boundingBox();
      expect([y > 0, y + height <= PHONE.viewport.height]).toEqual([true, true]);
      expect(await (await open(await at(name), DESKTOP)).locator('.no-script').count()).toBe(0);
    },
  );
});
