import { HeaderMap } from '@apollo/server';
import { All, Controller, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Limits } from '../../config/limits.js';
import { LookupsService } from '../../history/lookups.service.js';
import { VersionsService } from '../../history/versions.service.js';
import { requireRole, Role } from '../http/access.js';
import { parseBody } from '../http/json-body.js';
import { beginProblem } from '../http/problem.filter.js';
import { reachOf } from '../http/reach.guard.js';
import { readText } from '../http/read-text.js';
import { errorOf } from './apollo.js';
import { Servers } from './servers.js';
import { Reads } from './typed/reads.js';

@ApiExcludeController()
@Controller('graphql')
export class GraphqlController {
  constructor(
    private readonly servers: Servers,
    private readonly lookups: LookupsService,
    private readonly versions: VersionsService,
    private readonly limits: Limits,
  ) {}

  /** It checks the role itself, so that a refusal is in GraphQL's shape. Each mutation asks for its own as well. */
  @All()
  @Role('public')
  async answer(@Req() request: Request, @Res() response: Response): Promise<void> {
    try {
      requireRole(request, 'read');
      const { status = 200, headers, body } = await this.execute(request);
      response.status(status).set(Object.fromEntries(headers));
      response.end(body.kind === 'complete' ? body.string : undefined);
    } catch (thrown) {
      const error = beginProblem(response, thrown);
      response.json({ errors: [errorOf(error)] });
    }
  }

  private async execute(request: Request) {
    const { method, url } = request;
    const body = method === 'POST' ? parseBody(await readText(request, ['application/json'], this.limits)) : undefined;
    const headers = new HeaderMap(Object.entries(request.headers).map(([name, value]) => [name, String(value)]));
    const server = await this.servers.current(reachOf(request));
    return server.executeHTTPGraphQLRequest({
      httpGraphQLRequest: { method, headers, body, search: /\?.*/.exec(url)?.[0] ?? '' },
      context: () => Promise.resolve({ req: request, reads: new Reads(this.lookups, this.versions) }),
    });
  }
}
