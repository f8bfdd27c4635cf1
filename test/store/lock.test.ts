import { expect, onTestFinished, test, vi } from 'vitest';
import { isLocked, withLock } from '../../src/store/lock.js';
import { scratch } from '../support/files.js';

test.skipIf(process.platform === 'win32')(
  'where the lock is a file, it holds whatever TMPDIR is',
  async () => {
    const { platform } = process;
    Object.defineProperty(process, 'platform', { value: 'darwin' });
    onTestFinished(() => {
      Object.defineProperty(process, 'platform', { value: platform });
      vi.unstubAllEnvs();
    });
    const [folder, first, second] = [scratch()(), scratch()(), scratch()()];
    vi.stubEnv('TMPDIR', first);
    await withLock(folder, async () => {
      vi.stubEnv('TMPDIR', second);
      expect(await isLocked(folder)).toBe(true);
      await expect(withLock(folder, async () => {})).rejects.toThrow(/in use by another Formicary process/);
    });
    expect(await isLocked(folder)).toBe(false);
  },
);
