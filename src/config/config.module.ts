import { type DynamicModule, Module } from '@nestjs/common';
import { Limits } from './limits.js';
import { Settings } from './settings.js';

/** Lets any provider ask for `Settings` or `Limits`. */
@Module({})
export class ConfigModule {
  static with(settings: Settings): DynamicModule {
    return {
      module: ConfigModule,
      global: true,
      providers: [
        { provide: Settings, useValue: settings },
        { provide: Limits, useValue: settings.limits },
      ],
      exports: [Settings, Limits],
    };
  }
}
