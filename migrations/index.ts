import { Catalogue1790000000000 } from './1790000000000-catalogue.js';
import { Formats1800000000000 } from './1800000000000-formats.js';
import { PartFiles1810000000000 } from './1810000000000-part-files.js';
import { BackupGuard1825000000000 } from './1825000000000-backup-guard.js';
import { KeyCollation1827000000000 } from './1827000000000-key-collation.js';
import { BatchEnds1835000000000 } from './1835000000000-batch-ends.js';
import { Memos1840000000000 } from './1840000000000-memos.js';
import { BatchSources1845000000000 } from './1845000000000-batch-sources.js';
import { SealedBatches1846000000000 } from './1846000000000-sealed-batches.js';
import { Edits1850000000000 } from './1850000000000-edits.js';
import { Pulls1851000000000 } from './1851000000000-pulls.js';
import { Syncs1852000000000 } from './1852000000000-syncs.js';
import { Merges1860000000000 } from './1860000000000-merges.js';
import { AsKnown1862000000000 } from './1862000000000-as-known.js';
import { Reverts1870000000000 } from './1870000000000-reverts.js';
import { InputDigests1871000000000 } from './1871000000000-input-digests.js';

/** Every migration, oldest first. One that has been released is never changed. */
export const MIGRATIONS = [
  Catalogue1790000000000,
  Formats1800000000000,
  PartFiles1810000000000,
  BackupGuard1825000000000,
  KeyCollation1827000000000,
  BatchEnds1835000000000,
  Memos1840000000000,
  BatchSources1845000000000,
  SealedBatches1846000000000,
  Edits1850000000000,
  Pulls1851000000000,
  Syncs1852000000000,
  Merges1860000000000,
  AsKnown1862000000000,
  Reverts1870000000000,
  InputDigests1871000000000,
];
