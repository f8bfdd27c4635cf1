import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { statSync, unlinkSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { codeOf, InputError } from '../input/input-error.js';

/** Not `TMPDIR`, which differs between users, and between a terminal and a scheduled job. */
const SOCKET_FOLDER = '/tmp/';

/**
 * Does `work` while no other process on this machine may write to the folder.
 *
 * The lock is a local socket named after the folder, which the system frees the moment its process dies.
 * A lock file would either outlive a killed process, or be taken from one that is merely suspended.
 */
export async function withLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const address = addressOf(folder);
  const server = (await listen(address)) ?? (await takeOver(address));
  if (!server) {
    throw new InputError('is in use by another Formicary process', {
      file: folder,
      hint: 'Wait for it, stop it, or choose another folder with --out.',
    });
  }
  try {
    return await work();
  } finally {
    await once(server.close(), 'close');
  }
}

export async function isLocked(folder: string): Promise<boolean> {
  return isAnswering(addressOf(folder));
}

function addressOf(folder: string): string {
  const { dev, ino } = statSync(folder, { bigint: true });
  const name = `formicary-${createHash('sha256').update(`${dev}:${ino}`).digest('hex').slice(0, 24)}`;
  if (process.platform === 'linux') return `\0${name}`;
  return process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : SOCKET_FOLDER + name;
}

async function listen(address: string): Promise<Server | undefined> {
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen(address), 'listening');
    return server;
  } catch (error) {
    if (codeOf(error) === 'EADDRINUSE') return undefined;
    throw error;
  }
}

/** Where a socket is a file, as on macOS, a killed process leaves it behind. */
async function takeOver(address: string): Promise<Server | undefined> {
  if (!address.startsWith(SOCKET_FOLDER) || (await isAnswering(address))) return undefined;
  try {
    unlinkSync(address);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') {
      throw new InputError("is a lock left by another user's Formicary process", {
        file: address,
        hint: 'Have that user delete it, or choose another folder with --out.',
      });
    }
  }
  return listen(address);
}

async function isAnswering(address: string): Promise<boolean> {
  const socket = connect(address);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    // Any other failure, such as no permission to use another user's socket, does not show that it is free.
    return !['ECONNREFUSED', 'ENOENT'].includes(codeOf(error) ?? '');
  } finally {
    socket.destroy();
  }
}
