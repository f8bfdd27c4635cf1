import fc from 'fast-check';

// The same cases every time. To search further: SEED=7 CASES=20000 npm test
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.CASES ?? 300) });
