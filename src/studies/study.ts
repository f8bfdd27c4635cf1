import { ensureReport } from '../report/write-report.js';
import type { BatchPlayer } from '../runner/batch.js';
import type { PlayOptions } from '../runner/player.js';
import { playInto } from '../runner/player.js';
import { threadCount } from '../runner/pool.js';
import { ANSWER_FILE, readAnswer } from '../store/answer.js';
import { type FolderJob, type FolderPlan, inspectFolder, planFolder } from '../store/folder-plan.js';
import type { Journal, Texts } from '../store/journal.js';

/** What a study found, and where its files are. */
export type Studied<Answer> = Answer & { readonly folder: string };

/** Refuses a folder that the study may not be written to, before anything is played. */
export function planStudy(job: FolderJob, options: PlayOptions): FolderPlan {
  threadCount(options.workers);
  const plan = planFolder({ ...job, headers: { ...job.headers, [ANSWER_FILE]: '' } }, options);
  inspectFolder(plan);
  return plan;
}

/** Has `work` find a study's answer, going on from its journal, unless the folder has the answer already. */
export async function conduct<State, Answer>(
  plan: FolderPlan,
  options: PlayOptions,
  work: (journal: Journal<State>, player: BatchPlayer) => Promise<{ answer: Answer; texts: Texts }>,
): Promise<Studied<Answer>> {
  await playInto<State>(plan, options, async (journal, player) => {
    const { answer, texts } = await work(journal, player);
    journal.conclude({ ...texts, [ANSWER_FILE]: `${JSON.stringify(answer)}\n` });
  });
  await ensureReport(plan.folder);
  return { ...readAnswer<Answer>(plan.folder), folder: plan.folder };
}
