// Writes what is generated from the built service. With --check it only says what is stale.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import openapiTS, { astToString } from 'openapi-typescript';
import ts from 'typescript';
import { createOpenApiDocument } from '../dist/src/create-app.js';

const NOTICE = '// Generated from openapi/openapi.json by `npm run openapi`. Do not edit.\n';

/** A file's bytes, which the generator would otherwise take for a string. */
function fileBodies({ format }) {
  return format === 'binary' ? ts.factory.createTypeReferenceNode('FileBody') : undefined;
}

const document = JSON.stringify(await createOpenApiDocument(), null, 2);
const types = await openapiTS(JSON.parse(document), {
  transform: fileBodies,
  inject: "import type { FileBody } from './file-body.js';",
  // A property with a default may be left out of a request.
  defaultNonNullable: false,
  emptyObjectsUnknown: true,
});

const files = {
  'openapi/openapi.json': `${document}\n`,
  'src/client/schema.ts': NOTICE + astToString(types),
};

for (const [path, content] of Object.entries(files)) {
  const url = new URL(`../${path}`, import.meta.url);
  if (existsSync(url) && readFileSync(url, 'utf8') === content) continue;
  if (process.argv.includes('--check')) {
    console.error(`${path} is stale. Run npm run openapi, and commit the result.`);
    process.exitCode = 1;
  } else {
    writeFileSync(url, content);
    console.log(`Wrote ${path}`);
  }
}
