// Generated from openapi/openapi.json by `npm run openapi`. Do not edit.
import type { FileBody } from "./file-body.js";
export interface paths {
    "/health/live": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether the process answers */
        get: operations["checkLive"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/ready": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether the database answers too */
        get: operations["checkReady"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/caller": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The role and name of the request's API key
         * @description Needs the role `read`.
         */
        get: operations["getCaller"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Health: {
            /** @enum {string} */
            status: "ok";
        };
        Caller: {
            /** @enum {string} */
            role: "read" | "write" | "admin";
            /** @description The name of the key. Null where the service has no keys. */
            name: string | null;
        };
        RowReject: {
            /** @description Counts data rows from 1. */
            row: number;
            /** @description Where the row starts, in a file that has lines. */
            line?: number;
            column: string | null;
            /** @enum {string} */
            code: "invalid_value" | "missing_key" | "missing_value" | "ambiguous_date" | "ambiguous_number" | "conflicting_rows" | "fixed_attribute_changed" | "late_row" | "future_row" | "malformed_row";
            /** @description What is wrong, and what to do. */
            message: string;
        };
        Problem: {
            /** @example urn:dimkeeper:problem:not_found */
            type: string;
            title: string;
            status: number;
            /**
             * @description Stable. Later releases may add codes.
             * @enum {string}
             */
            code: "invalid_request" | "malformed_body" | "unauthorized" | "forbidden" | "not_found" | "table_exists" | "too_many_deletes" | "too_many_changes" | "seal_required" | "incompatible_definition" | "in_use" | "constraint_violated" | "keys_exhausted" | "already_reverted" | "sealed" | "not_revertible" | "not_cancellable" | "not_empty" | "limit_exceeded" | "unsupported_media_type" | "invalid_definition" | "missing_column" | "rows_rejected" | "idempotency_mismatch" | "lookup_failed" | "internal_error" | "unavailable";
            /** @description What is wrong, and where. */
            detail: string;
            /** @description What to do next. */
            hint: string;
            /** @description The first 100 rejected rows. */
            errors?: components["schemas"]["RowReject"][];
            /** @description The id of the batch that this is about. */
            batch?: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    checkLive: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    checkReady: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getCaller: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Caller"];
                };
            };
            /** @description `invalid_request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `unauthorized`: An API key is needed. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `forbidden`: This is not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
