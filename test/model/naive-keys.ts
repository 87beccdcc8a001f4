// Which surrogate key each version of one member has, as its history changes. It shares no code with the engine.

export class NaiveKeys {
  /** The versions of the naive history, each with its `key`. */
  standing = [];
  retired = [];

  /** Moves on to the member's new versions. `newKey` is given the place of each that keeps no key. */
  follow(versions, { attributes, onDelete }, newKey) {
    const unclaimed = [...this.standing];
    const next = versions.map((version) => ({ ...version, key: undefined }));
    const claim = (fits) => {
      for (const version of next) {
        const place = version.key === undefined ? unclaimed.findIndex((old) => fits(old, version)) : -1;
        if (place >= 0) version.key = unclaimed.splice(place, 1)[0].key;
      }
    };
    const overlap = (a, b) => a.from < (b.to ?? Infinity) && b.from < (a.to ?? Infinity);
    const sameType2 = (a, b) => attributes.every(({ scd }, i) => scd !== 'type2' || a.values[i] === b.values[i]);
    const sameMark = (a, b) => onDelete !== 'deletedVersion' || a.deleted === b.deleted;

    // A placeholder and the first real version hand their key to each other.
    claim((old, version) => (old.inferred || version.inferred) && old === this.standing[0] && version === next[0]);
    claim((old, version) => overlap(old, version) && sameType2(old, version) && sameMark(old, version));
    claim((old, version) => old.from === version.from);
    next.forEach((version, place) => (version.key ??= newKey(place)));
    this.retired.push(...unclaimed.map(({ key }) => key));
    this.standing = next;
  }

  get hasRealVersion() {
    return this.standing.some(({ inferred }) => !inferred);
  }
}
