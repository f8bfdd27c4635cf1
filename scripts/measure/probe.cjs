// Preloaded into a measured process, to report what it used. Linux only.
const { readFileSync, writeFileSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

if (isMainThread) {
  process.on('exit', () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    const mainSeconds = readFileSync(`/proc/self/task/${process.pid}/schedstat`, 'utf8').split(' ')[0] / 1e9;
    const usage = { cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, mainSeconds, peakKilobytes: maxRSS };
    writeFileSync(process.env.PROBE_FILE, JSON.stringify(usage));
  });
}
