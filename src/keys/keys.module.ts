import { Module } from '@nestjs/common';
import { KeySources } from './key-source.js';

/** New surrogate keys. */
@Module({ providers: [KeySources], exports: [KeySources] })
export class KeysModule {}
