import { batch, LINKS, MEMBERS, rules } from '../../model/scenarios.js';
import { bodyOf } from '../../support/client.js';
import { StruckDimension } from './struck-dimension.js';

/** What is done to one dimension, in a random order, before the next is begun. */
const LIFE = { load: 7, queuedLoad: 4, revert: 3, seal: 2, placeholder: 2, erasure: 1, import: 1 };
export const OPERATIONS = Object.keys(LIFE);

const STYLES = [
  {},
  { columns: LINKS, surrogateKeys: { strategy: 'fillGaps' } },
  { surrogateKeys: { strategy: 'uuid' } },
];

/** Random operations on dimensions with random rules. */
export class Workload {
  /** Dimensions that get no more writes, and must stay as they are. */
  resting = [];
  deck = [];

  constructor(site, saboteur, dice) {
    Object.assign(this, { site, saboteur, dice });
  }

  async step() {
    const next = () => this.deck.findIndex((kind) => this.isPossible(kind));
    if (next() < 0) await this.beginDimension();
    await this.play(this.deck.splice(next(), 1)[0]);
  }

  async beginDimension() {
    const { site, saboteur, dice } = this;
    if (this.played) this.resting.push(this.played);
    const style = dice.pick(STYLES);
    const columns = { ...style.columns, surrogateKey: 'sk' };
    this.played = await StruckDimension.start(site, dice.draw(rules), { ...style, columns });
    this.played.saboteur = saboteur;
    this.deck = dice.shuffled(LIFE);
    // Later, most members have versions and so need no placeholder.
    this.deck.splice(dice.below(2), 0, 'placeholder');
  }

  get absentMembers() {
    return MEMBERS.filter((id) => this.played.model.versions(id).length === 0);
  }

  /** Whether it would change anything, so that one can tell if it has happened. */
  isPossible(kind) {
    if (kind === 'revert' || kind === 'seal') return this.played.model.batches.length > 0;
    if (kind === 'placeholder') return this.absentMembers.length > 0;
    if (kind === 'import' || kind === 'erasure') return this.absentMembers.length < MEMBERS.length;
    return true;
  }

  async play(kind) {
    const { played, dice } = this;
    if (kind === 'revert') await played.revert(dice.below(100));
    else if (kind === 'seal') await played.seal();
    else if (kind === 'placeholder') await played.infer(dice.pick(this.absentMembers));
    else if (kind === 'erasure') await played.erase(dice.pick(MEMBERS));
    else if (kind === 'import') this.resting.push(await played.importCopy());
    else await played.loadAs(kind, dice.draw(batch));
    await played.check();
  }

  /** Takes a backup as a write is about to commit, works on while it runs, and goes on from the restored copy. */
  async backUpAndRestore() {
    const { site, saboteur } = this;
    while (!this.played || !this.isPossible('seal')) await this.step();
    const then = { played: this.played.fork(), resting: [...this.resting], deck: [...this.deck] };
    let backup;
    saboteur.interlude = async () => (backup = await site.beginBackup());
    saboteur.sparesServers = true;
    // The seal commits after the backup's moment and before it reads the log, which is the worst case.
    await this.play('seal');
    const work = async () => {
      for (let n = 0; n < 3; n++) await this.step();
    };
    await Promise.all([backup.dump(), work()]);
    saboteur.sparesServers = false;
    await backup.restore();
    Object.assign(this, then);
    await this.checkAll();
    // This keeps later backups small.
    for (const { d } of this.resting.splice(0))
      bodyOf(await site.call('DELETE', d.path, { query: { confirm: d.name } }), 204);
  }

  async checkAll() {
    for (const played of [...this.resting, this.played]) await played.check();
  }
}
