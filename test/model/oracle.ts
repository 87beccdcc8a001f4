import { deepStrictEqual as equal, ok } from 'node:assert';
import { NaiveHistory } from './naive-history.js';
import { NaiveKeys } from './naive-keys.js';
import { lookUpIn, NaiveMerges } from './naive-merges.js';
import { isRefused, screen } from './naive-screen.js';
import { lineOf, MEMBERS, modelLine } from './scenarios.js';

/** Holds a table, the engine's or the service's, against the naive model. `check` must follow every step. */
export class Oracle {
  keys = new Map(MEMBERS.map((id) => [id, new NaiveKeys()]));
  merges = new NaiveMerges();
  keysGiven = new Set();
  durableKeys = new Map();
  /** The members that the last step's rows name, in their order. One whose first row was rejected has no set place. */
  input = [];

  constructor(rules) {
    this.history = new NaiveHistory(structuredClone(rules));
  }

  refuses(batch) {
    return isRefused(this.history, batch);
  }

  /** The member that answers is inferred if it has no version, be it only that merges have cut them all off. */
  infer(id, time) {
    const member = this.merges.answering(id, time);
    if (this.merges.cut(member, this.history.versions(member)).length === 0) this.history.inferred.add(member);
  }

  /** Takes a batch in, and checks the rows that were rejected of it, each as `{ row, code }`. */
  load(id, batch, rejected) {
    const { accepted, rejects } = screen(this.history, batch);
    const codes = rejected.toSorted((a, b) => a.row - b.row).map(({ row, code }) => `${row} ${code}`);
    equal(codes, rejects);
    const named = new Set(batch.sent.map((row) => row.id));
    this.history.batches.push({ ...batch, id, rows: accepted, named });
    const firstRow = (member) => batch.sent.findIndex((row) => row.id === member) + 1;
    this.input = [...named].map((id) => ({ id, placed: !rejected.some(({ row }) => row === firstRow(id)) }));
  }

  /**
   * `rowsOf` gives a member's rows in time order, retired ones too. The model says which versions get a new key, and
   * learns from the table what it is. `counted` says that keys count up from 1, and `linked` that the table has the
   * durable and chain keys.
   */
  check(rowsOf, { counted, linked }) {
    const { history } = this;
    const newcomers = this.input.splice(0).filter(({ id }) => !this.keys.get(id).hasRealVersion);
    const firstKey = this.keysGiven.size + 1;
    const newKeys = new Map();
    for (const id of MEMBERS) {
      const [rows, versions] = [rowsOf(id), this.merges.cut(id, history.versions(id))];
      equal(
        { [id]: rows.filter(({ retired }) => !retired).map(lineOf) },
        { [id]: versions.map((version) => modelLine(version, history.rules)) },
      );
      newKeys.set(id, this.checkKeys(id, rows, versions));
      if (linked) this.checkLinks(id, rows);
    }
    if (!counted) return;
    const first = newcomers.flatMap(({ id }) => newKeys.get(id));
    if (newcomers.some(({ id, placed }) => !placed && newKeys.get(id).length > 0)) first.sort((a, b) => a - b);
    const rest = [...newKeys.values()].flat().filter((key) => !first.includes(key));
    const inOrder = [...first, ...rest.sort((a, b) => a - b)];
    equal({ newKeys: inOrder }, { newKeys: inOrder.map((_, i) => String(firstKey + i)) });
  }

  /** Gives the member's new keys, in time order. */
  checkKeys(id, rows, versions) {
    const keys = this.keys.get(id);
    const standing = rows.filter(({ retired }) => !retired);
    const newKeys = [];
    keys.follow(versions, this.history.rules, (place) => {
      const key = standing[place].surrogateKey;
      ok(!this.keysGiven.has(key), `version ${place + 1} of ${id} needs a new key, and has ${key}`);
      this.keysGiven.add(key);
      newKeys.push(key);
      return key;
    });
    const shown = ({ surrogateKey, retired, number, from, to }) =>
      `${surrogateKey} ${retired ? 'retired' : 'stands'} ${number} ${from === to ? 'empty' : 'spans'}`;
    const expected = [
      ...keys.standing.map(({ key }, i) => `${key} stands ${i + 1} spans`),
      ...keys.retired.map((key) => `${key} retired null empty`),
    ];
    equal({ [id]: rows.map(shown).sort() }, { [id]: expected.sort() });
    return newKeys;
  }

  /** After `check`. Without a time it asks for the current version. */
  lookUp(id, time = Infinity, fallback = 'unknown') {
    const member = this.merges.answering(id, time);
    const { status, version } = lookUpIn(this.keys.get(member).standing, time, fallback, this.history.rules);
    const durableKey = version ? this.durableKeys.get(member) : '0';
    return { status, surrogateKey: version?.key ?? '0', durableKey, member };
  }

  /** After `check`. A survivor that has never had a version has no durable key to give. */
  survivorKeyOf(id) {
    return this.durableKeys.get(this.merges.survivor(id)) ?? this.durableKeys.get(id);
  }

  checkLinks(id, rows) {
    const { standing } = this.keys.get(id);
    for (const { surrogateKey, durableKey, previousKey, nextKey } of rows) {
      if (!this.durableKeys.has(id)) {
        ok(durableKey && ![...this.durableKeys.values()].includes(durableKey), `${id} needs a durable key of its own`);
        this.durableKeys.set(id, durableKey);
      }
      const place = standing.findIndex(({ key }) => key === surrogateKey);
      const neighbour = (step) => (place < 0 ? null : (standing[place + step]?.key ?? null));
      equal(
        { surrogateKey, durableKey, previousKey, nextKey },
        { surrogateKey, durableKey: this.durableKeys.get(id), previousKey: neighbour(-1), nextKey: neighbour(1) },
      );
    }
  }
}
