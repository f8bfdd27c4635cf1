import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { findTool } from './tools.js';

export const CHROMIUM = findTool('chromium', 'chromium-browser', 'google-chrome');

export const PHONE = { viewport: { width: 390, height: 844 } };
export const DESKTOP = { viewport: { width: 1280, height: 900 } };

/** Starts Chromium for the tests around it. Returns a function that opens a folder's page, with no network. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    const args = [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
    ];
    browser = await chromium.launch({ executablePath: CHROMIUM, args });
  });
  afterAll(() => browser.close());

  /** By their options. A new window costs twice as much as loading a page in it. */
  const windows = {};

  // Any console message, error, dialog or request fails the test.
  return async (folder, options = {}) => {
    const key = JSON.stringify(options);
    windows[key] ??= await openWindow(browser, options);
    const { page, troubles } = windows[key];
    onTestFinished(async () => {
      await page.goto('about:blank');
      expect(troubles.splice(0)).toEqual([]);
    });
    await page.goto(pathToFileURL(`${folder}/report.html`).href);
    return page;
  };
}

async function openWindow(browser, options) {
  const context = await browser.newContext({ offline: true, ...options });
  await context.addInitScript(removeRecentMethods);
  const page = await context.newPage();
  const troubles = [];
  page.on('console', (message) => troubles.push(message.text()));
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('dialog', (dialog) => troubles.push(dialog.message()));
  page.on('request', (request) => /^(file|data):/.test(request.url()) || troubles.push(request.url()));
  return { page, troubles };
}

/** What Safari 15.4 or Firefox 100 lacks. */
function removeRecentMethods() {
  const arrays = ['toSorted', 'toReversed', 'toSpliced', 'with', 'findLast', 'findLastIndex'];
  for (const [owner, names] of [
    [Array.prototype, arrays],
    [Object.getPrototypeOf(Int32Array.prototype), arrays],
    [Iterator.prototype, ['map', 'filter', 'flatMap', 'some', 'every', 'find', 'reduce', 'take', 'toArray']],
    [Set.prototype, ['union', 'intersection', 'difference', 'isSubsetOf']],
    [Object, ['groupBy']],
    [Map, ['groupBy']],
    [Intl, ['Segmenter']],
  ]) {
    for (const name of names) delete owner[name];
  }
}

/** By how many pixels the page is wider than the window. */
export function overflowOf(page) {
  return page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
}

/** Every visible text that is under 9 px as drawn, and every label that reaches out of its chart. */
export function unreadableIn(page) {
  return page.evaluate(() => {
    const found = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const owner = node.parentElement;
      const box = owner.getBoundingClientRect();
      if (!node.textContent.trim() || box.width === 0) continue;
      const { a = 1, b = 0 } = owner.getScreenCTM?.() ?? {};
      const size = Number.parseFloat(getComputedStyle(owner).fontSize) * Math.hypot(a, b);
      const frame = owner.ownerSVGElement?.getBoundingClientRect() ?? box;
      const outside = Math.max(
        frame.left - box.left,
        box.right - frame.right,
        frame.top - box.top,
        box.bottom - frame.bottom,
      );
      if (size < 9) found.push(`${size.toFixed(1)} px: ${node.textContent}`);
      if (outside > 2) found.push(`cut: ${node.textContent}`);
    }
    return found;
  });
}

/** Whether an element lies within the window's width. */
export async function isInView(locator) {
  const { x, width } = await locator.boundingBox();
  return x >= 0 && x + width <= locator.page().viewportSize().width;
}
