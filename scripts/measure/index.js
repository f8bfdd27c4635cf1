// The ratios in docs/performance.md. Linux only, and `queue` needs redis-server.
// Usage: npm run measure [-- local | queue]
import { measureLocally } from './local.js';
import { measureQueue } from './queue.js';

if (process.argv[2] !== 'queue') await measureLocally();
if (process.argv[2] !== 'local') await measureQueue();
