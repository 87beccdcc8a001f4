import { expect, onTestFinished, test } from 'vitest';
import { needsPostgresPrograms } from '../support/database.js';
import { Dice } from './faults/dice.js';
import { FAULT_KINDS, ROUND, Saboteur } from './faults/saboteur.js';
import { Site } from './faults/site.js';
import { OPERATIONS, Workload } from './faults/workload.js';

const FAULTS = Math.max(ROUND, Number(process.env.FAULTS ?? 0));
const SEED = Number(process.env.PROPERTY_SEED ?? 11);
const FAULTS_PER_BACKUP = 100;

function tally(hits, field) {
  const counts = {};
  for (const hit of hits) counts[hit[field]] = (counts[hit[field]] ?? 0) + 1;
  return counts;
}

test(`${FAULTS} random faults lose nothing`, { ...needsPostgresPrograms, timeout: FAULTS * 3000 }, async () => {
  const site = new Site();
  onTestFinished(() => site.stop());
  await site.start();
  const saboteur = new Saboteur(site, new Dice(-SEED), FAULTS, OPERATIONS);
  const workload = new Workload(site, saboteur, new Dice(SEED));
  const { hits } = saboteur;
  let restores = 0;
  while (!saboteur.done) {
    await workload.step();
    if (hits.length < ROUND / 2 + restores * FAULTS_PER_BACKUP) continue;
    await workload.backUpAndRestore();
    restores++;
  }
  await workload.checkAll();

  const [faults, operations, outcomes] = ['fault', 'operation', 'outcome'].map((field) => tally(hits, field));
  process.stdout.write(`${JSON.stringify({ seed: SEED, faults, operations, outcomes, restores }, null, 2)}\n`);
  expect(Object.keys(faults).sort()).toEqual(FAULT_KINDS.toSorted());
});
