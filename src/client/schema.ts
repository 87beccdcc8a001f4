// Generated from openapi/openapi.json by `npm run openapi`. Do not edit.
import type { FileBody } from "./file-body.js";
export interface paths {
    "/v1/dimensions/{name}/lookup": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A member's surrogate key at a time
         * @description Needs the role `read`.
         */
        get: operations["lookUp"];
        put?: never;
        /**
         * Many surrogate keys, on one state of the dimension
         * @description Needs the role `read`.
         */
        post: operations["lookUpMany"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A member's versions, in time order
         * @description Needs the role `read`.
         */
        get: operations["getHistory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/origins": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The batch behind each value of a member's version
         * @description Needs the role `read`.
         */
        get: operations["getOrigins"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The versions, by business key and then time
         * @description Needs the role `read`.
         */
        get: operations["listVersions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/versions/{surrogateKey}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * One version, retired or not
         * @description Needs the role `read`.
         */
        get: operations["getVersion"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The members that were added, removed or changed between two times
         * @description Needs the role `read`.
         */
        get: operations["getDiff"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/trend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * How many members were added, changed and deleted in each period
         * @description Needs the role `read`.
         */
        get: operations["getTrend"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/stats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A dimension's size, and its changes over time
         * @description Needs the role `read`.
         */
        get: operations["getStatistics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/rows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The table's rows that changed since a cursor, to keep a copy of it
         * @description Needs the role `read`.
         */
        get: operations["getRows"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The dimensions, in the order of their names
         * @description Needs the role `read`.
         */
        get: operations["listDimensions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A dimension's definition, with its defaults filled in
         * @description Needs the role `read`.
         */
        get: operations["getDimension"];
        /**
         * Register a dimension, or change its definition
         * @description Needs the role `admin`.
         */
        put: operations["putDimension"];
        post?: never;
        /**
         * Delete a dimension, with its table and all its history
         * @description Needs the role `admin`.
         */
        delete: operations["deleteDimension"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/revisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Every definition that a dimension has had, oldest first
         * @description Needs the role `read`.
         */
        get: operations["listRevisions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/suggestions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Propose a definition for a file or, with the role admin, a table. Nothing is stored
         * @description Needs the role `read`.
         */
        post: operations["suggestDefinition"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/definition.schema.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The JSON Schema of definitions, for editors */
        get: operations["getDefinitionSchema"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/batches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A dimension's batches, newest first
         * @description Needs the role `read`.
         */
        get: operations["listBatches"];
        put?: never;
        /**
         * Load a batch, whole or not at all
         * @description Needs the role `write`.
         */
        post: operations["loadBatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/pull": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Load from the source's table
         * @description Needs the role `write`.
         */
        post: operations["pull"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/batches/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A batch's summary, with its progress while it runs
         * @description Needs the role `read`.
         */
        get: operations["getBatch"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/batches/{id}/rejects": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The rows that a batch rejected
         * @description Needs the role `read`.
         */
        get: operations["listRejects"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/batches/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel a batch that is queued or running
         * @description Needs the role `write`.
         */
        post: operations["cancelBatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/trial": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * A dry run of a first load, on a definition that is not registered
         * @description Needs the role `admin`.
         */
        post: operations["tryDimension"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/facts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The fact files, in the order of their names
         * @description Needs the role `read`.
         */
        get: operations["listFacts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/facts/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * How the rows of a fact file find their dimensions
         * @description Needs the role `read`.
         */
        get: operations["getFact"];
        /**
         * Register a fact file, or replace its definition
         * @description Needs the role `admin`.
         */
        put: operations["putFact"];
        post?: never;
        /**
         * Delete a fact file's definition
         * @description Needs the role `admin`.
         */
        delete: operations["deleteFact"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/facts/{name}/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add every dimension's key to a file of facts
         * @description A fact file that infers members needs the role `write`.
         *
         *     Needs the role `read`.
         */
        post: operations["resolveFacts"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/batches/{id}/changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The rows that a batch inserted, updated and retired
         * @description Needs the role `read`.
         */
        get: operations["listChanges"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/batches/{id}/restatements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The intervals that a batch gave another key
         * @description Needs the role `read`.
         */
        get: operations["listBatchRestatements"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/restatements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A dimension's restatements, in commit order
         * @description Needs the role `read`.
         */
        get: operations["listRestatements"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/facts/{name}/sync": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Key the rows of a fact table where they lie
         * @description Needs the role `write`.
         */
        post: operations["syncFacts"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/batches/{id}/revert": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Undo any standing batch
         * @description Needs the role `admin`.
         */
        post: operations["revertBatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take over an existing table, with its surrogate keys
         * @description Needs the role `admin`.
         */
        post: operations["importTable"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/seal": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Freeze the history, and free what only undo needed
         * @description Needs the role `admin`.
         */
        post: operations["sealDimension"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/unseal": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Open the sealed history to late rows, corrections and rebuilds
         * @description Needs the role `admin`.
         */
        post: operations["unsealDimension"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/verify": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check the table against every rule of history
         * @description Needs the role `read`.
         */
        get: operations["verifyDimension"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/erasures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The erasures that are in force, oldest first
         * @description Needs the role `read`.
         */
        get: operations["listErasures"];
        put?: never;
        /**
         * Erase a member's values from every table that holds them
         * @description Needs the role `admin`.
         */
        post: operations["eraseMember"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/erasures/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * One erasure
         * @description Needs the role `read`.
         */
        get: operations["getErasure"];
        put?: never;
        post?: never;
        /**
         * Let later rows give the member values again
         * @description Needs the role `admin`.
         */
        delete: operations["liftErasure"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/corrections": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The corrections that stand, oldest batch first
         * @description Needs the role `read`.
         */
        get: operations["listCorrections"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dimensions/{name}/merges": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The merges that stand, oldest first
         * @description Needs the role `read`.
         */
        get: operations["listMerges"];
        put?: never;
        /**
         * Merge members, or follow keys that have changed
         * @description Needs the role `write`.
         */
        post: operations["mergeMembers"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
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
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * This replica's figures, for Prometheus
         * @description Needs the role `read`.
         */
        get: operations["getMetrics"];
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
         * The role, name and dimensions of the request's API key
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
        RowReject: {
            /** @description Counts data rows from 1. */
            row: number;
            /** @description Where the row starts, in a file that has lines. */
            line?: number;
            /** @description The part file that has the row, in a zip or a form. */
            file?: string;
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
            code: "invalid_request" | "malformed_body" | "unauthorized" | "forbidden" | "not_found" | "not_acceptable" | "table_exists" | "table_missing" | "too_many_deletes" | "too_many_changes" | "stale" | "seal_required" | "incompatible_definition" | "in_use" | "constraint_violated" | "keys_exhausted" | "unexplained_history" | "already_reverted" | "sealed" | "not_revertible" | "not_cancellable" | "cancelled" | "still_queued" | "not_empty" | "merge_conflict" | "not_recorded" | "limit_exceeded" | "unsupported_media_type" | "invalid_definition" | "missing_column" | "rows_rejected" | "idempotency_mismatch" | "lookup_failed" | "internal_error" | "source_unavailable" | "unavailable";
            /** @description What is wrong, and where. */
            detail: string;
            /** @description What to do next. */
            hint: string;
            /** @description The first 100 rejected rows. */
            errors?: components["schemas"]["RowReject"][];
            /** @description The id of the batch that this is about. */
            batch?: string;
        };
        LookupResult: {
            /** @enum {string} */
            status: "found" | "inferred" | "deleted" | "early" | "missing";
            /** @description Null where no version is found and there is no unknown member. */
            surrogateKey: string | null;
            /** @description Where the table has a durable key. */
            durableKey?: string | null;
            /** @description The business key that answered, where a merge led to another. */
            resolvedTo?: {
                [key: string]: unknown;
            };
            /** @description Those that `include` names. */
            attributes?: {
                [key: string]: unknown;
            };
        };
        Lookup: {
            /** @description A value, or an array of the parts in order. */
            key: (string | number | boolean | ((string | number | boolean) | null)[]) | null;
            /** @description Without it, the current version is found. */
            at?: string | null;
        };
        BulkLookup: {
            /** @description Answer as it was known once the batch with this id had been applied. */
            knownAfter?: string;
            /** @description Answer as it was known at this time. */
            knownAt?: string;
            /** @description The keys and times to look up. */
            lookups: components["schemas"]["Lookup"][];
            /**
             * @description The key where no version covers the time.
             * @default unknown
             * @enum {string}
             */
            fallback?: "unknown" | "nearest" | "fail";
            /**
             * @description Make a placeholder for a missing member. Needs the role `write`.
             * @default false
             */
            infer?: boolean;
            /** @description Attributes to add. */
            include?: string[];
        };
        LookupResults: {
            /** @description In the order of the lookups. */
            results: components["schemas"]["LookupResult"][];
        };
        BatchReference: {
            id: string;
            label: string | null;
            /** @enum {string} */
            mode: "incremental" | "snapshot" | "correction" | "revert" | "import" | "rebuild" | "unseal" | "merge";
            /** @enum {string} */
            status: "queued" | "running" | "applied" | "failed" | "cancelled" | "reverted" | "dryRun";
            /** @description The further source that sent it. Null for the main one. */
            source: string | null;
            /** @description For a revert, the batch that it undid. */
            reverts: string | null;
            asOf: string;
            acceptedAt: string;
        };
        BatchUpdate: {
            id: string;
            label: string | null;
            /** @enum {string} */
            mode: "incremental" | "snapshot" | "correction" | "revert" | "import" | "rebuild" | "unseal" | "merge";
            /** @enum {string} */
            status: "queued" | "running" | "applied" | "failed" | "cancelled" | "reverted" | "dryRun";
            /** @description The further source that sent it. Null for the main one. */
            source: string | null;
            /** @description For a revert, the batch that it undid. */
            reverts: string | null;
            asOf: string;
            acceptedAt: string;
            /** @description The columns that it changed. */
            changed: string[];
        };
        Provenance: {
            inserted: components["schemas"]["BatchReference"] | null;
            updated: components["schemas"]["BatchUpdate"][];
            /** @description The batch that retired it. */
            retiredBy: components["schemas"]["BatchReference"] | null;
        };
        HistoryVersion: {
            surrogateKey: string;
            /** @description The business key, by column. */
            key: {
                [key: string]: unknown;
            };
            /** @description Null where it is retired. */
            version: number | null;
            /** @description Included. */
            validFrom: string;
            /** @description Excluded. Null is an open end. */
            validTo: string | null;
            current: boolean;
            deleted: boolean;
            inferred: boolean;
            retired: boolean;
            /** @description By column, previous-value and current-value columns among them. */
            attributes: {
                [key: string]: unknown;
            };
            /** @description Where the table has the column. */
            durableKey?: string | null;
            /** @description Where the table has the column. */
            survivorKey?: string | null;
            /** @description Where the table has the column. */
            previousKey?: string | null;
            /** @description Where the table has the column. */
            nextKey?: string | null;
            /** @description With `batches=true`, the batches that wrote it. */
            batches?: components["schemas"]["Provenance"];
        };
        HistoryPage: {
            items: components["schemas"]["HistoryVersion"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
        };
        Origin: {
            attribute: string;
            /** @description The further source that feeds the attribute. Null for the main one. */
            source: string | null;
            /** @description The correction, or else the load since which the source has given the value. Null where it is sealed or unknown. */
            batch: components["schemas"]["BatchReference"] | null;
            /** @description Whether the value is a correction's. */
            corrected: boolean;
        };
        Origins: {
            /** @description One for each attribute. Empty where the member has no version then. */
            items: components["schemas"]["Origin"][];
        };
        Version: {
            surrogateKey: string;
            /** @description The business key, by column. */
            key: {
                [key: string]: unknown;
            };
            /** @description Null where it is retired. */
            version: number | null;
            /** @description Included. */
            validFrom: string;
            /** @description Excluded. Null is an open end. */
            validTo: string | null;
            current: boolean;
            deleted: boolean;
            inferred: boolean;
            retired: boolean;
            /** @description By column, previous-value and current-value columns among them. */
            attributes: {
                [key: string]: unknown;
            };
            /** @description Where the table has the column. */
            durableKey?: string | null;
            /** @description Where the table has the column. */
            survivorKey?: string | null;
            /** @description Where the table has the column. */
            previousKey?: string | null;
            /** @description Where the table has the column. */
            nextKey?: string | null;
        };
        VersionPage: {
            items: components["schemas"]["Version"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
        };
        Difference: {
            /** @description The business key, by column. */
            key: {
                [key: string]: unknown;
            };
            /** @enum {string} */
            change: "added" | "removed" | "changed";
            before: components["schemas"]["Version"] | null;
            after: components["schemas"]["Version"] | null;
        };
        DifferencePage: {
            items: components["schemas"]["Difference"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
        };
        TrendPeriod: {
            /** @description Its first day, in the dimension's zone. */
            from: string;
            added: number;
            changed: number;
            deleted: number;
        };
        Trend: {
            /** @enum {string} */
            step: "day" | "month" | "year";
            /** @description Those with any change, oldest first. */
            periods: components["schemas"]["TrendPeriod"][];
        };
        Period: {
            /** @description Its first day. */
            from: string;
            batches: number;
            added: number;
            changed: number;
            deleted: number;
        };
        Statistics: {
            /** @description Members that have a version. */
            members: number;
            live: number;
            inferred: number;
            versions: number;
            retired: number;
            /** @description Standing loads and imports. */
            batches: number;
            /** @description Whether no load has been applied for `source.expectEvery`. */
            overdue: boolean;
            /** @enum {string} */
            step: "day" | "month" | "year";
            /** @description The members that batches changed, by their `asOf`. */
            changes: components["schemas"]["Period"][];
        };
        DeletedWhenDto: {
            /** @description The input field to look at. */
            field: string;
            /** @description Its values that mark a row, in any case or spelling. */
            in?: unknown[];
            /**
             * @description In place of `in`: any value but null marks a row.
             * @enum {boolean}
             */
            filled?: true;
        };
        SourceDefaultsDto: {
            /**
             * @description A snapshot also deletes the members that it leaves out.
             * @enum {string}
             */
            mode?: "incremental" | "snapshot";
            /**
             * @description For rows of one key and time that differ.
             * @enum {string}
             */
            onDuplicate?: "reject" | "first" | "last";
            /**
             * @description For a field that rows omit.
             * @enum {string}
             */
            missingFields?: "fail" | "null" | "keep";
            /** @description More rejected rows than this fail a batch. */
            maxRejects?: number;
            /** @description The share of live members that a snapshot may leave out. */
            maxDeleteRatio?: number;
            /** @description The share of live members that a batch may change. */
            maxChangeRatio?: number;
            /** @description For CSV: one character, or `tab`. */
            delimiter?: string;
            /** @description For workbooks: a sheet's name, or its number from 1. */
            sheet?: string;
            /** @description For CSV and TSV whose Content-Type names no charset. */
            charset?: string;
        };
        CursorDto: {
            /** @description A date, time or integer column that grows whenever a row changes. */
            field: string;
            /** @description How far before the mark to start, for slow commits. By default, not at all. */
            lag?: string | number;
        };
        SourceTableDto: {
            /** @description Its schema, spelt exactly and without quotes. */
            schema: string;
            /** @description Its name, likewise. */
            name: string;
            /** @description The name in a DIMKEEPER_CONNECTION_<NAME>. By default, the service's own database. */
            connection?: string;
            /** @description Read only the rows that have changed since the last pull. */
            cursor?: components["schemas"]["CursorDto"];
            /** @description For a table of dated copies: the column with the date of each. */
            snapshotsBy?: string;
        };
        FurtherSourceDto: {
            /** @description The input field with each row's own time. */
            effectiveAt?: string;
            /** @description An input field that orders rows of one time: an integer, or a log position such as 0x2A01. */
            sequence?: string;
            /** @description Which rows to leave out, such as a change feed's before images. */
            ignoredWhen?: components["schemas"]["DeletedWhenDto"];
            /**
             * @description How to read a date such as 01/03/2024.
             * @enum {string}
             */
            dateOrder?: "dmy" | "mdy";
            /**
             * @description How to read a number such as 1,234.
             * @enum {string}
             */
            decimalMark?: "." | ",";
            /** @description Texts that mean null. */
            nullValues?: string[];
            /** @description Input fields that are left out on purpose, so that no load warns of them. */
            ignoredFields?: string[];
            /** @description An ISO 8601 duration, such as PT26H. After so long without a load, the dimension is overdue. */
            expectEvery?: string;
            /** @description Defaults for its batches' parameters. A request's own win. */
            defaults?: components["schemas"]["SourceDefaultsDto"];
            /** @description The table or view that a pull reads. */
            table?: components["schemas"]["SourceTableDto"];
            /** @description The input fields of the business key's parts, in order. By default, the main source's. */
            key?: string[];
        };
        KeyColumnDto: {
            /** @description Its name in the table: any text of at most 63 bytes. */
            name: string;
            /**
             * @description The values that it holds.
             * @enum {string}
             */
            type: "text" | "integer" | "bigint" | "decimal" | "float" | "boolean" | "date" | "timestamp" | "uuid" | "json";
            /** @description For text: the most characters that it holds. */
            maxLength?: number;
            /** @description For decimal: the most digits that it holds. 38 where only scale is given. */
            precision?: number;
            /** @description For decimal: how many of its digits follow the decimal mark. */
            scale?: number;
            /** @description For text: keep it as sent. Otherwise it is trimmed and put in NFC, and empty is null. */
            exact?: boolean;
            /**
             * @description For text: the case to put it in, in loads and lookups alike.
             * @enum {string}
             */
            case?: "upper" | "lower";
            /** @description The input field that feeds it. By default, the column's name. */
            source?: string;
            /** @description The value to store in place of null. */
            default?: string | number | boolean | unknown[] | {
                [key: string]: unknown;
            };
            /** @description A JSON Logic expression that computes it from input fields. */
            derive?: string | number | boolean | unknown[] | {
                [key: string]: unknown;
            };
            /** @description Its name in GraphQL, where GraphQL cannot hold its own. */
            graphqlName?: string;
            /**
             * @description Whether null is a value of this part of the key.
             * @default false
             */
            nullable?: boolean;
        };
        AttributeDto: {
            /** @description Its name in the table: any text of at most 63 bytes. */
            name: string;
            /**
             * @description The values that it holds.
             * @enum {string}
             */
            type: "text" | "integer" | "bigint" | "decimal" | "float" | "boolean" | "date" | "timestamp" | "uuid" | "json";
            /** @description For text: the most characters that it holds. */
            maxLength?: number;
            /** @description For decimal: the most digits that it holds. 38 where only scale is given. */
            precision?: number;
            /** @description For decimal: how many of its digits follow the decimal mark. */
            scale?: number;
            /** @description For text: keep it as sent. Otherwise it is trimmed and put in NFC, and empty is null. */
            exact?: boolean;
            /**
             * @description For text: the case to put it in, in loads and lookups alike.
             * @enum {string}
             */
            case?: "upper" | "lower";
            /** @description The input field that feeds it. By default, the column's name. */
            source?: string;
            /** @description The value to store in place of null. */
            default?: string | number | boolean | unknown[] | {
                [key: string]: unknown;
            };
            /** @description A JSON Logic expression that computes it from input fields. */
            derive?: string | number | boolean | unknown[] | {
                [key: string]: unknown;
            };
            /** @description Its name in GraphQL, where GraphQL cannot hold its own. */
            graphqlName?: string;
            /**
             * @description What a change of its value does to history.
             * @default type2
             * @enum {string}
             */
            scd?: "type2" | "type1" | "type1All" | "type0" | "fixed" | "insertOnly";
            /**
             * @description Whether a move from null to a value fills the version in place.
             * @default false
             */
            fillNulls?: boolean;
            /**
             * @description Whether a row without a value is rejected.
             * @default false
             */
            required?: boolean;
            /**
             * @description No longer read or compared. It keeps its old values, and is null from now on.
             * @default false
             */
            discontinued?: boolean;
            /** @description A column for the value that it had before its latest change (type 3). */
            previousColumn?: string;
            /** @description A column for the member's last value, in every version (type 6). */
            currentColumn?: string;
            /** @description Its value in the unknown member's row. */
            unknownValue?: string | number | boolean | unknown[] | {
                [key: string]: unknown;
            };
            /** @description The dimension whose business key it holds. */
            references?: string;
            /** @description Its name before this change of the definition. */
            renamedFrom?: string;
            /** @description The entry of `sources` that feeds it. By default, the main source does. */
            fedBy?: string;
        };
        TableDto: {
            /**
             * @description The schema of the table and its views.
             * @default dim
             */
            schema?: string;
            /** @description The table's name, of at most 50 bytes. By default, the dimension's. */
            name?: string;
            /**
             * @description Whether its rows are spread over the workers of a Citus cluster. By default, as the service is set.
             * @enum {string}
             */
            distribution?: "local" | "sharded";
        };
        SystemColumnsDto: {
            /** @description The column for the surrogate key. By default, the dimension's name and _sk. */
            surrogateKey?: string;
            /**
             * @description The column for a version's start.
             * @default valid_from
             */
            validFrom?: string;
            /**
             * @description The column for a version's end.
             * @default valid_to
             */
            validTo?: string;
            /**
             * @description The column for the flag of the version with an open end. Null leaves it out.
             * @default is_current
             */
            current?: string | null;
            /**
             * @description The column for the version's number. Null leaves it out.
             * @default version
             */
            version?: string | null;
            /**
             * @description The column for the flag of a version that is marked deleted. Null leaves it out.
             * @default is_deleted
             */
            deleted?: string | null;
            /**
             * @description The column for the flag of a placeholder. Null leaves it out.
             * @default is_inferred
             */
            inferred?: string | null;
            /**
             * @description The column for the flag of a retired version. Null leaves it out.
             * @default is_retired
             */
            retired?: string | null;
            /**
             * @description The column for one key for all of a member's versions. Null leaves it out.
             * @default null
             */
            durableKey?: string | null;
            /**
             * @description The column for the durable key of the member that merges lead to, beside `durableKey`. Null leaves it out.
             * @default null
             */
            survivorKey?: string | null;
            /**
             * @description The column for the key of the version before. Null leaves it out.
             * @default null
             */
            previousKey?: string | null;
            /**
             * @description The column for the key of the version after. Null leaves it out.
             * @default null
             */
            nextKey?: string | null;
            /**
             * @description The column for the time at which the row was inserted. Null leaves it out.
             * @default null
             */
            insertedAt?: string | null;
            /**
             * @description The column for the time at which the row was last updated. Null leaves it out.
             * @default null
             */
            updatedAt?: string | null;
            /**
             * @description The column for the time at which the row was inserted or last updated. Null leaves it out.
             * @default null
             */
            changedAt?: string | null;
        };
        HistoryDto: {
            /**
             * @description Where a member's first version starts.
             * @default startOfTime
             * @enum {string}
             */
            firstVersionFrom?: "startOfTime" | "observed";
            /**
             * @description The earliest time. Without an offset it is in UTC.
             * @default 1900-01-01
             */
            startOfTime?: string;
            /**
             * @description Whether a row may take effect more than a day from now.
             * @default false
             */
            allowFuture?: boolean;
            /**
             * @description What the table holds for an open end, such as 9999-12-31.
             * @default null
             */
            openEnd?: string | null;
            /**
             * @description Under inclusive the table holds a version's last day or microsecond, for BETWEEN joins.
             * @default exclusive
             * @enum {string}
             */
            ends?: "exclusive" | "inclusive";
            /**
             * @description What the table holds for yes and no.
             * @default [
             *       true,
             *       false
             *     ]
             */
            flags?: (boolean | number | string)[];
            /**
             * @description Whether versions start at times or on days.
             * @default timestamp
             * @enum {string}
             */
            grain?: "timestamp" | "date";
            /**
             * @description An IANA time zone, for days and for times sent without an offset.
             * @default UTC
             */
            timeZone?: string;
            /**
             * @description What a deletion does to a member's history.
             * @default close
             * @enum {string}
             */
            onDelete?: "close" | "deletedVersion" | "markDeleted" | "ignore";
            /**
             * @description Under markDeleted, whether a member's return always opens a version.
             * @default revive
             * @enum {string}
             */
            onReappear?: "revive" | "newVersion";
            /**
             * @description What happens to late rows and corrections.
             * @default splice
             * @enum {string}
             */
            onLate?: "splice" | "reject";
        };
        SurrogateKeysDto: {
            /**
             * @description Where new keys come from.
             * @default sequence
             * @enum {string}
             */
            strategy?: "sequence" | "fillGaps" | "uuid";
            /** @description The first key of the sequence strategy. By default, 1. */
            start?: string | number;
            /** @description An existing PostgreSQL sequence to draw keys from, named as in SQL. */
            sequence?: string;
            /** @description The unknown member's key: by default 0 or the nil UUID. Null leaves it out. */
            unknown?: (string | number) | null;
        };
        SourceDto: {
            /** @description The input field with each row's own time. */
            effectiveAt?: string;
            /** @description An input field that orders rows of one time: an integer, or a log position such as 0x2A01. */
            sequence?: string;
            /** @description Which rows to leave out, such as a change feed's before images. */
            ignoredWhen?: components["schemas"]["DeletedWhenDto"];
            /**
             * @description How to read a date such as 01/03/2024.
             * @enum {string}
             */
            dateOrder?: "dmy" | "mdy";
            /**
             * @description How to read a number such as 1,234.
             * @enum {string}
             */
            decimalMark?: "." | ",";
            /** @description Texts that mean null. */
            nullValues?: string[];
            /** @description Input fields that are left out on purpose, so that no load warns of them. */
            ignoredFields?: string[];
            /** @description An ISO 8601 duration, such as PT26H. After so long without a load, the dimension is overdue. */
            expectEvery?: string;
            /** @description Defaults for its batches' parameters. A request's own win. */
            defaults?: components["schemas"]["SourceDefaultsDto"];
            /** @description The table or view that a pull reads. */
            table?: components["schemas"]["SourceTableDto"];
            /** @description Which rows are deletions. */
            deletedWhen?: components["schemas"]["DeletedWhenDto"];
        };
        DefinitionDto: {
            /** @description The columns that identify a member. */
            businessKey: components["schemas"]["KeyColumnDto"][];
            /**
             * @description The columns that describe a member.
             * @default []
             */
            attributes?: components["schemas"]["AttributeDto"][];
            /**
             * @description Where the table is.
             * @default {}
             */
            table?: components["schemas"]["TableDto"];
            /**
             * @description The names of the system columns.
             * @default {}
             */
            columns?: components["schemas"]["SystemColumnsDto"];
            /**
             * @description How versions are bounded, and what deletions and late rows do.
             * @default {}
             */
            history?: components["schemas"]["HistoryDto"];
            /**
             * @description How versions are keyed.
             * @default {}
             */
            surrogateKeys?: components["schemas"]["SurrogateKeysDto"];
            /**
             * @description How input rows are read.
             * @default {}
             */
            source?: components["schemas"]["SourceDto"];
            /** @description Further sources, by name. Each gives the attributes that name it in `fedBy`. */
            sources?: {
                [key: string]: components["schemas"]["FurtherSourceDto"];
            };
            /** @description Where an editor finds the JSON Schema of definitions. It is not stored. */
            readonly $schema?: string;
            /** @description In answers: the dimension's name. A request takes it from the URL. */
            readonly name?: string;
            /** @description In answers: counts the changes of the definition, from 1. */
            readonly revision?: number;
            /** @description In the list: whether no load has been applied for `source.expectEvery`. */
            readonly overdue?: boolean;
        };
        DimensionPage: {
            items: components["schemas"]["DefinitionDto"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
        };
        DefinitionPreview: {
            /** @enum {string} */
            outcome: "created" | "changed" | "unchanged";
            /** @description The statements that make or alter the table and its views. */
            ddl: string[];
            /** @description How it differs from the standing definition. */
            changes: string[];
            /** @description Whether the history would be sealed. */
            sealed: boolean;
            /** @description In a dry run, the last batch applied, or `0`: what to pass as `ifLastBatch`. */
            lastBatch: string;
        };
        RowCounts: {
            received: number;
            rejected: number;
            /** @description Repeats of another row of the batch. */
            duplicate: number;
            /** @description Older than their member's latest stored row. */
            late: number;
            /** @description Replacing other values at the same instant. */
            corrected: number;
        };
        MemberCounts: {
            /** @description Had no real version, and now have one. */
            new: number;
            /** @description Ended live, and now end deleted. */
            deleted: number;
            /** @description Their intervals changed. */
            versioned: number;
            /** @description Only values or marks changed. */
            overwritten: number;
            unchanged: number;
        };
        VersionCounts: {
            inserted: number;
            updated: number;
            retired: number;
        };
        Warning: {
            code: string;
            message: string;
            /** @description In a dry run's `ignored_fields`, those that no column reads. */
            fields?: string[];
        };
        BatchError: {
            /** @enum {string} */
            code: "invalid_request" | "malformed_body" | "unauthorized" | "forbidden" | "not_found" | "not_acceptable" | "table_exists" | "table_missing" | "too_many_deletes" | "too_many_changes" | "stale" | "seal_required" | "incompatible_definition" | "in_use" | "constraint_violated" | "keys_exhausted" | "unexplained_history" | "already_reverted" | "sealed" | "not_revertible" | "not_cancellable" | "cancelled" | "still_queued" | "not_empty" | "merge_conflict" | "not_recorded" | "limit_exceeded" | "unsupported_media_type" | "invalid_definition" | "missing_column" | "rows_rejected" | "idempotency_mismatch" | "lookup_failed" | "internal_error" | "source_unavailable" | "unavailable";
            detail: string;
            hint: string;
            /** @description For `stale`, the batch that was last. */
            batch?: string;
        };
        BatchProgress: {
            /** @enum {string} */
            phase: "reading" | "applying" | "finishing";
            /** @description Rows read while reading, and members folded after that. */
            rows: number;
        };
        Pulled: {
            /** @description The least value of the cursor that it asked for. Null where it read all rows. */
            from: string | null;
            /** @description The highest that it found. A dated copy has its own in both. */
            to: string | null;
        };
        Change: {
            /** @enum {string} */
            op: "insert" | "update" | "retire";
            /** @description Null for a dry run's insert. */
            surrogateKey: string | null;
            /** @description The business key, by column. */
            key: {
                [key: string]: unknown;
            };
            /** @description What an update changed, by table column. */
            changed?: {
                [key: string]: {
                    before: unknown;
                    after: unknown;
                };
            };
        };
        PreviewInterval: {
            from: string;
            /** @description Exclusive, and null where it is open. */
            to: string | null;
            /** @description The attributes now. Null where there is no version, or it is marked deleted or is a placeholder. */
            before: {
                [key: string]: unknown;
            } | null;
            /** @description The attributes after the batch. Null where there is no version, or it is marked deleted or is a placeholder. */
            after: {
                [key: string]: unknown;
            } | null;
        };
        MemberPreview: {
            /** @description The business key, by column. */
            key: {
                [key: string]: unknown;
            };
            /** @description The first 5 intervals over which it differs, in time order. */
            changes: components["schemas"]["PreviewInterval"][];
            /** @description How many more intervals there are. */
            more: number;
        };
        ShownReject: {
            /** @description Counts data rows from 1. */
            row: number;
            /** @description Where the row starts, in a file that has lines. */
            line?: number;
            /** @description The part file that has the row, in a zip or a form. */
            file?: string;
            column: string | null;
            /** @enum {string} */
            code: "invalid_value" | "missing_key" | "missing_value" | "ambiguous_date" | "ambiguous_number" | "conflicting_rows" | "fixed_attribute_changed" | "late_row" | "future_row" | "malformed_row";
            /** @description What is wrong, and what to do. */
            message: string;
            /** @description The row as its file has it, with long texts cut. */
            fields?: {
                [key: string]: string | null;
            };
        };
        BatchPreview: {
            new: components["schemas"]["MemberPreview"][];
            /** @description The versioned and the overwritten. */
            changed: components["schemas"]["MemberPreview"][];
            deleted: components["schemas"]["MemberPreview"][];
            rejected: components["schemas"]["ShownReject"][];
        };
        Batch: {
            /** @description Null for a dry run. */
            id: string | null;
            dimension: string;
            /** @enum {string} */
            status: "queued" | "running" | "applied" | "failed" | "cancelled" | "reverted" | "dryRun";
            /** @enum {string} */
            mode: "incremental" | "snapshot" | "correction" | "revert" | "import" | "rebuild" | "unseal" | "merge";
            /** @description The further source that sent it. Null for the main one. */
            source: string | null;
            /** Format: date-time */
            asOf: string;
            /** Format: date-time */
            acceptedAt: string;
            /** @description The time from which it is known, for `knownAt`. Null until it is applied, or where its release did not record that. */
            appliedAt: string | null;
            label: string | null;
            /** @description A snapshot's scope, by column. */
            scope: {
                [key: string]: unknown;
            } | null;
            /** @description The name of the API key that sent it. */
            sentBy: string | null;
            /** @description For a revert, the batch that it undid. */
            reverts: string | null;
            /** @description The revert that undid it. */
            revertedBy: string | null;
            rows: components["schemas"]["RowCounts"];
            members: components["schemas"]["MemberCounts"];
            versions: components["schemas"]["VersionCounts"];
            warnings: components["schemas"]["Warning"][];
            /** @description Why it failed. */
            error: components["schemas"]["BatchError"] | null;
            /** @description While it runs. */
            progress: components["schemas"]["BatchProgress"] | null;
            /** @description What a pull has read. */
            pulled?: components["schemas"]["Pulled"];
            /** @description The first changes of a dry run. */
            sample?: components["schemas"]["Change"][];
            /** @description In a dry run, the first 50 of each kind. */
            preview?: components["schemas"]["BatchPreview"];
            /** @description In a dry run, the last batch applied, or `0`: what to pass as `ifLastBatch`. */
            lastBatch?: string;
            /** @description In a load's dry run, the newest queued, running or applied batch of its source that had the same body. */
            sameInputAs?: string | null;
        };
        PutDimension: {
            /** @description The columns that identify a member. */
            businessKey: components["schemas"]["KeyColumnDto"][];
            /**
             * @description The columns that describe a member.
             * @default []
             */
            attributes?: components["schemas"]["AttributeDto"][];
            /**
             * @description Where the table is.
             * @default {}
             */
            table?: components["schemas"]["TableDto"];
            /**
             * @description The names of the system columns.
             * @default {}
             */
            columns?: components["schemas"]["SystemColumnsDto"];
            /**
             * @description How versions are bounded, and what deletions and late rows do.
             * @default {}
             */
            history?: components["schemas"]["HistoryDto"];
            /**
             * @description How versions are keyed.
             * @default {}
             */
            surrogateKeys?: components["schemas"]["SurrogateKeysDto"];
            /**
             * @description How input rows are read.
             * @default {}
             */
            source?: components["schemas"]["SourceDto"];
            /** @description Further sources, by name. Each gives the attributes that name it in `fedBy`. */
            sources?: {
                [key: string]: components["schemas"]["FurtherSourceDto"];
            };
            /** @description Where an editor finds the JSON Schema of definitions. It is not stored. */
            readonly $schema?: string;
            /** @description In answers: the dimension's name. A request takes it from the URL. */
            readonly name?: string;
            /** @description In answers: counts the changes of the definition, from 1. */
            readonly revision?: number;
            /** @description In the list: whether no load has been applied for `source.expectEvery`. */
            readonly overdue?: boolean;
            /** @description In a dry run, what the request would do. */
            dryRun?: components["schemas"]["DefinitionPreview"];
            /** @description The rebuild, where the change needed one. */
            batch?: components["schemas"]["Batch"];
        };
        Revision: {
            revision: number;
            /** @description Whether the history was sealed to make it. */
            sealed: boolean;
            /** Format: date-time */
            createdAt: string;
            definition: components["schemas"]["DefinitionDto"];
        };
        RevisionPage: {
            items: components["schemas"]["Revision"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
        };
        Suggestion: {
            definition: components["schemas"]["DefinitionDto"];
            warnings: components["schemas"]["Warning"][];
            /** @description How many rows were read. */
            rows: number;
        };
        Pull: {
            /** @description One batch, or one for each dated copy that was new. */
            batches: components["schemas"]["Batch"][];
        };
        BatchPage: {
            items: components["schemas"]["Batch"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
        };
        RejectPage: {
            items: components["schemas"]["RowReject"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
        };
        FactLookupDto: {
            /** @description The dimension to look in. */
            dimension: string;
            /** @description The fields that hold the parts of its business key, in order. */
            key: string[];
            /** @description The field with the fact's time. Without it, the current version is found. */
            at?: string;
            /** @description The new field for the surrogate key. By default, the name of the table's column. */
            as?: string;
            /**
             * @description More new fields, each with the attribute that fills it. A later lookup may use them.
             * @default {}
             */
            include?: {
                [key: string]: string;
            };
            /**
             * @description Whether a missing member gets a placeholder.
             * @default false
             */
            infer?: boolean;
            /**
             * @description The key where no version covers the time.
             * @default unknown
             * @enum {string}
             */
            fallback?: "unknown" | "nearest" | "fail";
            /** @description A new field for the lookup's status. */
            statusAs?: string;
            /** @description A new field for the member's durable key. */
            durableKeyAs?: string;
        };
        PlaceDto: {
            /** @description Its schema, spelt exactly and without quotes. */
            schema: string;
            /** @description Its name, likewise. */
            name: string;
        };
        FactDto: {
            /** @description In the order in which they run. */
            lookups: components["schemas"]["FactLookupDto"][];
            /**
             * @description Fields to leave out of the answer, old or new.
             * @default []
             */
            drop?: string[];
            /** @description The fact table that a sync keeps keyed, in the service's own database. */
            table?: components["schemas"]["PlaceDto"];
            /** @description In answers: when the table was last synced. */
            readonly syncedAt?: string;
            /** @description In answers, where it has a table: true until its first sync, and once its definition or a dimension has changed since the last. */
            readonly behind?: boolean;
            /** @description In answers: the fact file's name. A request takes it from the URL. */
            readonly name?: string;
        };
        FactPage: {
            items: components["schemas"]["FactDto"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
        };
        ListedChange: {
            /** @enum {string} */
            op: "insert" | "update" | "retire";
            /** @description Null for a dry run's insert. */
            surrogateKey: string | null;
            /** @description The business key, by column. */
            key: {
                [key: string]: unknown;
            };
            /** @description What an update changed, by table column. */
            changed?: {
                [key: string]: {
                    before: unknown;
                    after: unknown;
                };
            };
            /** @description With `versions=true`, the row as the batch left it. Null where an earlier release recorded too little. */
            version?: components["schemas"]["Version"] | null;
        };
        ChangePage: {
            items: components["schemas"]["ListedChange"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
        };
        Restatement: {
            batch: string;
            /** @description The business key, by column. */
            key: {
                [key: string]: unknown;
            };
            /** @description The start of the interval, included. */
            from: string;
            /** @description The end of the interval, excluded. Null is open. */
            to: string | null;
            /** @description What lookups in the interval found before the batch. */
            oldSurrogateKey: string;
            /** @description What they find after it. Null is no version. */
            newSurrogateKey: string | null;
        };
        RestatementPage: {
            items: components["schemas"]["Restatement"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
        };
        RestatementFeed: {
            items: components["schemas"]["Restatement"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
            /** @description Pass it as `after` to go on, now or later. The last page has one too. */
            cursor: string;
        };
        SyncedRows: {
            /** @description Rows in which a null key was filled. */
            keyed: number;
            /** @description The other rows that were changed. */
            rekeyed: number;
            /** @description Those of both that have no version in some dimension. */
            unmatched: number;
        };
        Sync: {
            rows: components["schemas"]["SyncedRows"];
            /** Format: date-time */
            syncedAt: string;
        };
        Seal: {
            dimension: string;
            /** @description How many members are sealed. */
            members: number;
            /** @description No batch up to this one can be reverted. A seal with `before` does not move it. */
            sealedThrough: string | null;
        };
        TableProblem: {
            /** @enum {string} */
            code: "wrong_value" | "wrong_interval" | "wrong_flag" | "wrong_key" | "missing_version" | "extra_version" | "missing_table" | "unknown_member";
            /** @description The business key, by column. */
            key: {
                [key: string]: unknown;
            } | null;
            surrogateKey: string | null;
            message: string;
            hint: string;
        };
        Verdict: {
            ok: boolean;
            /** @description The first thousand. */
            problems: components["schemas"]["TableProblem"][];
        };
        NewErasure: {
            /** @description A value, or an array of the parts in order. */
            key: (string | number | boolean | ((string | number | boolean) | null)[]) | null;
            /**
             * @description Erase the business key too. A keyed hash of it stays.
             * @default false
             */
            eraseKey?: boolean;
            /** @description The attributes to erase. By default, all. */
            attributes?: string[];
        };
        Erasure: {
            /** @description Null for a dry run. */
            id: string | null;
            /** @description As the table has it. Null where it has no such member. */
            key: {
                [key: string]: unknown;
            } | null;
            eraseKey: boolean;
            attributes: string[];
            /** @description How many rows the member had. */
            versions: number;
            /** @description The name of the API key. */
            erasedBy: string | null;
            /** Format: date-time */
            erasedAt: string;
            /** @description In the answer to the request that erases: the dimensions whose `references` columns still hold an erased key. */
            warnings: components["schemas"]["Warning"][];
        };
        ErasurePage: {
            items: components["schemas"]["Erasure"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
        };
        Correction: {
            batch: string;
            /** @description The business key, by column. */
            key: {
                [key: string]: unknown;
            };
            /** @description Included. */
            from: string;
            /** @description Excluded. With null, each field holds until the source next changes it. `infinity` is for good. */
            to: string | null;
            /** @description The attributes that it sets. */
            values: {
                [key: string]: unknown;
            };
            /** @description Null where it leaves that alone. */
            memberExists: boolean | null;
        };
        CorrectionPage: {
            items: components["schemas"]["Correction"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
        };
        SentMergeDto: {
            /** @description A value, or an array of the parts in order. */
            key: (string | number | boolean | ((string | number | boolean) | null)[]) | null;
            /** @description A value, or an array of the parts in order. */
            into: (string | number | boolean | ((string | number | boolean) | null)[]) | null;
            /** @description From this date or time on, `key` has no versions. By default, `history.startOfTime`. */
            at?: string;
            /**
             * @description Before `at`, `into` has no versions, and its lookups give those of `key`.
             * @default false
             */
            rename?: boolean;
        };
        MergesBody: {
            /** @description They are applied together, or not at all. */
            merges: components["schemas"]["SentMergeDto"][];
        };
        StandingMerge: {
            batch: string;
            /** @description The business key, by column. */
            key: {
                [key: string]: unknown;
            };
            /** @description The business key, by column. */
            into: {
                [key: string]: unknown;
            };
            at: string;
            rename: boolean;
        };
        MergePage: {
            items: components["schemas"]["StandingMerge"][];
            /** @description Pass it as `after` for the next page. Null on the last. */
            next: string | null;
        };
        Health: {
            /** @enum {string} */
            status: "ok";
        };
        Caller: {
            /** @enum {string} */
            role: "read" | "write" | "admin";
            /** @description The name of the key. Null where the service has no keys. */
            name: string | null;
            /** @description Where the key reaches only some: names, or patterns with `*`. */
            dimensions?: string[];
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
    lookUp: {
        parameters: {
            query: {
                /** @description Answer as it was known once the batch with this id had been applied. */
                knownAfter?: string;
                /** @description Answer as it was known at this time. */
                knownAt?: string;
                /** @description The business key, repeated for each part in order. In a nullable part, `%00` is null. */
                key: string[];
                /** @description A date or a time. Without it, the current version is found. */
                at?: string;
                /** @description Attributes to add, separated by commas. */
                include?: string;
                /** @description The key where no version covers the time. */
                fallback?: "unknown" | "nearest" | "fail";
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    /** @description Where in the restatement feed to repair these keys from. */
                    "Restatement-Cursor"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LookupResult"];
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `not_recorded`: What was known then is not recorded. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `lookup_failed`: No version covers the time. */
            422: {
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
    lookUpMany: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BulkLookup"];
            };
        };
        responses: {
            200: {
                headers: {
                    /** @description Where in the restatement feed to repair these keys from. */
                    "Restatement-Cursor"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LookupResults"];
                };
            };
            /** @description `invalid_request`: The request is not valid. `malformed_body`: The body cannot be read. */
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `not_recorded`: What was known then is not recorded. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `limit_exceeded`: A limit is exceeded. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `unsupported_media_type`: The format is not supported. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `lookup_failed`: No version covers the time. */
            422: {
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
    getHistory: {
        parameters: {
            query: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `next` of the page before. */
                after?: string;
                /** @description Answer as it was known once the batch with this id had been applied. */
                knownAfter?: string;
                /** @description Answer as it was known at this time. */
                knownAt?: string;
                /** @description The business key, repeated for each part in order. In a nullable part, `%00` is null. */
                key: string[];
                /** @description Add the retired versions. */
                retired?: boolean;
                /** @description Add the batches that wrote each version. */
                batches?: boolean;
                /** @description Give the versions of all the members that merges join with it, by start. */
                linked?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HistoryPage"];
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `not_recorded`: What was known then is not recorded. */
            409: {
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
    getOrigins: {
        parameters: {
            query: {
                /** @description The business key, repeated for each part in order. In a nullable part, `%00` is null. */
                key: string[];
                /** @description A date or a time. Without it, the current version is taken. */
                at?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Origins"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    listVersions: {
        parameters: {
            query?: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `next` of the page before. */
                after?: string;
                /** @description Answer as it was known once the batch with this id had been applied. */
                knownAfter?: string;
                /** @description Answer as it was known at this time. */
                knownAt?: string;
                /** @description Only the versions that cover this date or time. */
                at?: string;
                /** @description Only the current versions, or only the others. */
                current?: boolean;
                /** @description Only placeholders, or none. */
                inferred?: boolean;
                /** @description Only the versions that are marked deleted, or none. */
                deleted?: boolean;
                /** @description Add the retired versions. By default, only a raw export does. */
                retired?: boolean;
                /** @description Count a member only from its first live state, and leave out placeholders. */
                seen?: boolean;
                /** @description Only the versions whose key or attributes hold this text, whatever its case, accents and dashes. An exact key comes first. */
                search?: string;
                /** @description An attribute, previous-value or current-value column to leave out. Repeat it for several. */
                omit?: string[];
                /** @description For an export to import again: text that a spreadsheet would run is left as it is. */
                raw?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page or, as `Accept` says, a file of them all. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionPage"];
                    "text/csv": string;
                    "application/x-ndjson": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                    "application/vnd.apache.parquet": string;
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `not_recorded`: What was known then is not recorded. */
            409: {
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
    getVersion: {
        parameters: {
            query?: {
                /** @description Answer as it was known once the batch with this id had been applied. */
                knownAfter?: string;
                /** @description Answer as it was known at this time. */
                knownAt?: string;
            };
            header?: never;
            path: {
                name: string;
                surrogateKey: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Version"];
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `not_recorded`: What was known then is not recorded. */
            409: {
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
    getDiff: {
        parameters: {
            query: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `next` of the page before. */
                after?: string;
                /** @description Answer as it was known once the batch with this id had been applied. */
                knownAfter?: string;
                /** @description Answer as it was known at this time. */
                knownAt?: string;
                /** @description A date or a time. */
                from: string;
                /** @description A date or a time. By default, the current versions. */
                to?: string;
                /** @description Count a member only from its first live state, and leave out placeholders. */
                seen?: boolean;
                /** @description An attribute, previous-value or current-value column to leave out. Repeat it for several. */
                omit?: string[];
                /** @description In CSV, text that a spreadsheet would run is left as it is. */
                raw?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page or, as `Accept` says, a file of them all. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DifferencePage"];
                    "text/csv": string;
                    "application/x-ndjson": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `not_recorded`: What was known then is not recorded. */
            409: {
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
    getTrend: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trend"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    getStatistics: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Statistics"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    getRows: {
        parameters: {
            query?: {
                /** @description The `Rows-Cursor` of the last answer. Without it, all rows come. */
                after?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Each row once, as it now stands, in the format that `Accept` says. */
            200: {
                headers: {
                    /** @description The next `after`. */
                    "Rows-Cursor"?: string;
                    /** @description How many rows the answer has. */
                    "Rows-Count"?: number;
                    /** @description With `all`, the rows replace the copy, and their columns may be new. */
                    "Rows-Extent"?: "all" | "changed";
                    [name: string]: unknown;
                };
                content: {
                    "application/x-ndjson": string;
                    "text/csv": string;
                    "application/vnd.apache.parquet": string;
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
            /** @description `not_found`: Not found. */
            404: {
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
    listDimensions: {
        parameters: {
            query?: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `next` of the page before. */
                after?: string;
            };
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
                    "application/json": components["schemas"]["DimensionPage"];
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
    getDimension: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DefinitionDto"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    putDimension: {
        parameters: {
            query?: {
                /** @description Do all the work, show the DDL and keep nothing. */
                dryRun?: boolean;
                /** @description Seal the history, if the change would otherwise rewrite it. */
                seal?: boolean;
                /** @description Apply new rules of history to all that is not sealed, as if they had always held. */
                rebuild?: boolean;
                /** @description Refuse with `stale` unless this is the id of the dimension's last applied batch, or `0` for none. */
                ifLastBatch?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DefinitionDto"];
                "application/yaml": components["schemas"]["DefinitionDto"];
            };
        };
        responses: {
            /** @description It is the same or changed, or this is a dry run. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PutDimension"];
                };
            };
            /** @description It is new. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PutDimension"];
                };
            };
            /** @description `invalid_request`: The request is not valid. `malformed_body`: The body cannot be read. */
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `table_exists`: The table already exists. `stale`: Another batch has been applied. `seal_required`: The change needs a seal. `incompatible_definition`: The definition cannot be changed in this way. `in_use`: Something else depends on it. `constraint_violated`: The database refused the change. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `limit_exceeded`: A limit is exceeded. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `unsupported_media_type`: The format is not supported. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `invalid_definition`: The definition is not valid. */
            422: {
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
    deleteDimension: {
        parameters: {
            query?: {
                /** @description The dimension's name again. */
                confirm?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `in_use`: Something else depends on it. */
            409: {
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
    listRevisions: {
        parameters: {
            query?: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `next` of the page before. */
                after?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RevisionPage"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    suggestDefinition: {
        parameters: {
            query?: {
                /** @description How to read a date such as 01/03/2024. */
                dateOrder?: "dmy" | "mdy";
                /** @description How to read a number such as 1,234. */
                decimalMark?: "." | ",";
                /** @description With 1950, a year of two digits is one of 1950 to 2049. */
                yearsFrom?: number;
                /** @description Texts that mean null, besides the definition's. */
                nullValues?: string[];
                /** @description One character, or `tab`. By default, the one under which the header is found. */
                delimiter?: string;
                /** @description What encloses a value in delimited text. By default, the double quote. */
                quote?: "\"" | "none";
                /** @description `backslash` reads escapes as COPY, MySQL and Spark write them, and `\N` as null. */
                escape?: "none" | "backslash";
                /** @description For a file with no header: the names of its fields, separated by commas. */
                fields?: string;
                /** @description A sheet's name, or its number from 1. By default, the first that has the header. */
                sheet?: string;
                /** @description In place of a body: a table or view, as `schema.name`. Write a part that has a dot or a quote in double quotes. */
                table?: string;
                /** @description With `table`: the name in a DIMKEEPER_CONNECTION_<NAME>. By default, the service's own database. */
                connection?: string;
                /** @description A field of the business key, repeated for each part. Without it, one is guessed. */
                key?: string[];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The rows, unless `table` names them. */
        requestBody?: {
            content: {
                "application/json": FileBody;
                "application/x-ndjson": FileBody;
                "text/csv": FileBody;
                "text/tab-separated-values": FileBody;
                "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": FileBody;
                "application/vnd.apache.parquet": FileBody;
                "application/zip": FileBody;
                "multipart/form-data": FileBody;
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Suggestion"];
                };
            };
            /** @description `invalid_request`: The request is not valid. `malformed_body`: The body cannot be read. */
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
            /** @description `table_missing`: The table does not exist. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `limit_exceeded`: A limit is exceeded. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `unsupported_media_type`: The format is not supported. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `missing_column`: A column is missing. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `source_unavailable`: The source cannot be read. */
            502: {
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
    getDefinitionSchema: {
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
                    "application/json": {
                        [key: string]: unknown;
                    };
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
    listBatches: {
        parameters: {
            query?: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `next` of the page before. */
                after?: string;
                /** @description Only the batches with this label. */
                label?: string;
                /** @description Only the batches with this status. */
                status?: "queued" | "running" | "applied" | "failed" | "cancelled" | "reverted" | "dryRun";
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BatchPage"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    loadBatch: {
        parameters: {
            query?: {
                /** @description How to read a date such as 01/03/2024. */
                dateOrder?: "dmy" | "mdy";
                /** @description How to read a number such as 1,234. */
                decimalMark?: "." | ",";
                /** @description With 1950, a year of two digits is one of 1950 to 2049. */
                yearsFrom?: number;
                /** @description Texts that mean null, besides the definition's. */
                nullValues?: string[];
                /** @description One character, or `tab`. By default, the one under which the header is found. */
                delimiter?: string;
                /** @description What encloses a value in delimited text. By default, the double quote. */
                quote?: "\"" | "none";
                /** @description `backslash` reads escapes as COPY, MySQL and Spark write them, and `\N` as null. */
                escape?: "none" | "backslash";
                /** @description For a file with no header: the names of its fields, separated by commas. */
                fields?: string;
                /** @description A sheet's name, or its number from 1. By default, the first that has the header. */
                sheet?: string;
                /** @description A snapshot also deletes the members that it leaves out. A correction overrides what sources said, and has the table's column names. By default as `source.defaults` says, or else `incremental`. */
                mode?: "incremental" | "snapshot" | "correction";
                /** @description When the rows take effect, unless they have their own time. By default, now. */
                asOf?: string;
                /** @description The entry of the definition's `sources` that sends the rows. By default, the main source. */
                source?: string;
                /** @description Where corrections end, unless they have their own end: a time, or `infinity`. By default, at the next change. */
                until?: string;
                /** @description For corrections in CSV: keep a `'` before text that a spreadsheet would run, as after a raw export. */
                raw?: boolean;
                /** @description Free text to find the batch by. */
                label?: string;
                /** @description The members that a snapshot speaks for, as JSON such as `{"region":"EU"}`. */
                scope?: string;
                /** @description For rows of one key and time that differ. By default as `source.defaults` says, or else `reject`, and `last` for change events. */
                onDuplicate?: "reject" | "first" | "last";
                /** @description For a field that rows omit. By default as `source.defaults` says, or else `fail`. */
                missingFields?: "fail" | "null" | "keep";
                /** @description More rejected rows than this fail the batch. By default as `source.defaults` says, or else `0`. */
                maxRejects?: number;
                /** @description The share of live members that a snapshot may leave out. By default as `source.defaults` says, or else `0.2`. */
                maxDeleteRatio?: number;
                /** @description The share of live members that the batch may change. By default as `source.defaults` says, or else `1`. */
                maxChangeRatio?: number;
                /** @description Refuse with `stale` unless this is the id of the dimension's last applied batch, or `0` for none. */
                ifLastBatch?: string;
                /** @description Do all the work, answer with 200 and keep nothing. */
                dryRun?: boolean;
                /** @description `rows` answers with the input, keyed, as `Accept` says. */
                return?: "summary" | "rows";
                /** @description With `return=rows`: attributes to add, separated by commas. */
                include?: string;
                /** @description With `return=rows`: fields to leave out, separated by commas. */
                drop?: string;
                /** @description Each JSON row is a change event. */
                envelope?: "debezium";
            };
            header?: {
                /** @description `respond-async` answers once the input is durable. */
                Prefer?: string;
                /** @description Makes a retry safe for a week. */
                "Idempotency-Key"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        /** @description The rows, or a zip or form of part files, optionally with `Content-Encoding: gzip`. */
        requestBody: {
            content: {
                "application/json": FileBody;
                "application/x-ndjson": FileBody;
                "text/csv": FileBody;
                "text/tab-separated-values": FileBody;
                "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": FileBody;
                "application/vnd.apache.parquet": FileBody;
                "application/zip": FileBody;
                "multipart/form-data": FileBody;
            };
        };
        responses: {
            /** @description A dry run. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
                };
            };
            /** @description It is applied. With `return=rows` the answer is its rows. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
                    "text/csv": string;
                    "application/x-ndjson": string;
                };
            };
            /** @description It is queued. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
                };
            };
            /** @description `invalid_request`: The request is not valid. `malformed_body`: The body cannot be read. */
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `too_many_deletes`: The snapshot leaves out too many members. `too_many_changes`: The batch changes too many members. `stale`: Another batch has been applied. `constraint_violated`: The database refused the change. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `limit_exceeded`: A limit is exceeded. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `unsupported_media_type`: The format is not supported. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `rows_rejected`: Rows were rejected. `missing_column`: A column is missing. `idempotency_mismatch`: The idempotency key belongs to another request. */
            422: {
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
    pull: {
        parameters: {
            query?: {
                /** @description How to read a date such as 01/03/2024. */
                dateOrder?: "dmy" | "mdy";
                /** @description How to read a number such as 1,234. */
                decimalMark?: "." | ",";
                /** @description With 1950, a year of two digits is one of 1950 to 2049. */
                yearsFrom?: number;
                /** @description Texts that mean null, besides the definition's. */
                nullValues?: string[];
                /** @description When the rows take effect, unless they have their own time. By default, now. */
                asOf?: string;
                /** @description The entry of the definition's `sources` that sends the rows. By default, the main source. */
                source?: string;
                /** @description Free text to find the batch by. */
                label?: string;
                /** @description The members that a snapshot speaks for, as JSON such as `{"region":"EU"}`. */
                scope?: string;
                /** @description For rows of one key and time that differ. By default as `source.defaults` says, or else `reject`, and `last` for change events. */
                onDuplicate?: "reject" | "first" | "last";
                /** @description For a field that rows omit. By default as `source.defaults` says, or else `fail`. */
                missingFields?: "fail" | "null" | "keep";
                /** @description More rejected rows than this fail the batch. By default as `source.defaults` says, or else `0`. */
                maxRejects?: number;
                /** @description The share of live members that a snapshot may leave out. By default as `source.defaults` says, or else `0.2`. */
                maxDeleteRatio?: number;
                /** @description The share of live members that the batch may change. By default as `source.defaults` says, or else `1`. */
                maxChangeRatio?: number;
                /** @description Refuse with `stale` unless this is the id of the dimension's last applied batch, or `0` for none. */
                ifLastBatch?: string;
                /** @description Do all the work, answer with 200 and keep nothing. */
                dryRun?: boolean;
                /** @description A snapshot reads all rows, and deletes the members that it leaves out. By default as `source.defaults` says, or else `incremental`. */
                mode?: "incremental" | "snapshot";
            };
            header?: {
                /** @description `respond-async` answers once the rows are read and durable. */
                Prefer?: string;
                /** @description Makes a retry safe for a week. */
                "Idempotency-Key"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Pull"];
                };
            };
            /** @description They are queued. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Pull"];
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `table_missing`: The table does not exist. `too_many_deletes`: The snapshot leaves out too many members. `too_many_changes`: The batch changes too many members. `stale`: Another batch has been applied. `constraint_violated`: The database refused the change. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `invalid_definition`: The definition is not valid. `rows_rejected`: Rows were rejected. `missing_column`: A column is missing. `idempotency_mismatch`: The idempotency key belongs to another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `source_unavailable`: The source cannot be read. */
            502: {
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
    getBatch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    listRejects: {
        parameters: {
            query?: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `next` of the page before. */
                after?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RejectPage"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    cancelBatch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `not_cancellable`: The batch cannot be cancelled. */
            409: {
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
    tryDimension: {
        parameters: {
            query?: {
                /** @description How to read a date such as 01/03/2024. */
                dateOrder?: "dmy" | "mdy";
                /** @description How to read a number such as 1,234. */
                decimalMark?: "." | ",";
                /** @description With 1950, a year of two digits is one of 1950 to 2049. */
                yearsFrom?: number;
                /** @description Texts that mean null, besides the definition's. */
                nullValues?: string[];
                /** @description One character, or `tab`. By default, the one under which the header is found. */
                delimiter?: string;
                /** @description What encloses a value in delimited text. By default, the double quote. */
                quote?: "\"" | "none";
                /** @description `backslash` reads escapes as COPY, MySQL and Spark write them, and `\N` as null. */
                escape?: "none" | "backslash";
                /** @description For a file with no header: the names of its fields, separated by commas. */
                fields?: string;
                /** @description A sheet's name, or its number from 1. By default, the first that has the header. */
                sheet?: string;
                /** @description A snapshot also deletes the members that it leaves out. A correction overrides what sources said, and has the table's column names. By default as `source.defaults` says, or else `incremental`. */
                mode?: "incremental" | "snapshot" | "correction";
                /** @description When the rows take effect, unless they have their own time. By default, now. */
                asOf?: string;
                /** @description The entry of the definition's `sources` that sends the rows. By default, the main source. */
                source?: string;
                /** @description Where corrections end, unless they have their own end: a time, or `infinity`. By default, at the next change. */
                until?: string;
                /** @description For corrections in CSV: keep a `'` before text that a spreadsheet would run, as after a raw export. */
                raw?: boolean;
                /** @description Free text to find the batch by. */
                label?: string;
                /** @description The members that a snapshot speaks for, as JSON such as `{"region":"EU"}`. */
                scope?: string;
                /** @description For rows of one key and time that differ. By default as `source.defaults` says, or else `reject`, and `last` for change events. */
                onDuplicate?: "reject" | "first" | "last";
                /** @description For a field that rows omit. By default as `source.defaults` says, or else `fail`. */
                missingFields?: "fail" | "null" | "keep";
                /** @description More rejected rows than this fail the batch. By default as `source.defaults` says, or else `0`. */
                maxRejects?: number;
                /** @description The share of live members that a snapshot may leave out. By default as `source.defaults` says, or else `0.2`. */
                maxDeleteRatio?: number;
                /** @description The share of live members that the batch may change. By default as `source.defaults` says, or else `1`. */
                maxChangeRatio?: number;
                /** @description Each JSON row is a change event. */
                envelope?: "debezium";
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": {
                    /** @description The definition, as JSON. */
                    definition: string;
                    /** @description The file's encoding. By default, UTF-8. */
                    charset?: string;
                    /**
                     * Format: binary
                     * @description It comes last. Its name tells its format, which is otherwise CSV.
                     */
                    file: FileBody;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
                };
            };
            /** @description `invalid_request`: The request is not valid. `malformed_body`: The body cannot be read. */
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `table_exists`: The table already exists. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `limit_exceeded`: A limit is exceeded. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `unsupported_media_type`: The format is not supported. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `invalid_definition`: The definition is not valid. `rows_rejected`: Rows were rejected. `missing_column`: A column is missing. */
            422: {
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
    listFacts: {
        parameters: {
            query?: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `next` of the page before. */
                after?: string;
            };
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
                    "application/json": components["schemas"]["FactPage"];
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
    getFact: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FactDto"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    putFact: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FactDto"];
                "application/yaml": components["schemas"]["FactDto"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FactDto"];
                };
            };
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FactDto"];
                };
            };
            /** @description `invalid_request`: The request is not valid. `malformed_body`: The body cannot be read. */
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `limit_exceeded`: A limit is exceeded. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `unsupported_media_type`: The format is not supported. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `invalid_definition`: The definition is not valid. */
            422: {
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
    deleteFact: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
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
            /** @description `not_found`: Not found. */
            404: {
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
    resolveFacts: {
        parameters: {
            query?: {
                /** @description How to read a date such as 01/03/2024. */
                dateOrder?: "dmy" | "mdy";
                /** @description How to read a number such as 1,234. */
                decimalMark?: "." | ",";
                /** @description With 1950, a year of two digits is one of 1950 to 2049. */
                yearsFrom?: number;
                /** @description Texts that mean null, besides the definition's. */
                nullValues?: string[];
                /** @description One character, or `tab`. By default, the one under which the header is found. */
                delimiter?: string;
                /** @description What encloses a value in delimited text. By default, the double quote. */
                quote?: "\"" | "none";
                /** @description `backslash` reads escapes as COPY, MySQL and Spark write them, and `\N` as null. */
                escape?: "none" | "backslash";
                /** @description For a file with no header: the names of its fields, separated by commas. */
                fields?: string;
                /** @description A sheet's name, or its number from 1. By default, the first that has the header. */
                sheet?: string;
                /** @description Answer as it was known once the batch with this id had been applied. It may be of any of the fact's dimensions. */
                knownAfter?: string;
                /** @description Answer as it was known at this time. */
                knownAt?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        /** @description The rows, or a zip or form of part files, optionally with `Content-Encoding: gzip`. */
        requestBody: {
            content: {
                "application/json": FileBody;
                "application/x-ndjson": FileBody;
                "text/csv": FileBody;
                "text/tab-separated-values": FileBody;
                "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": FileBody;
                "application/vnd.apache.parquet": FileBody;
                "application/zip": FileBody;
                "multipart/form-data": FileBody;
            };
        };
        responses: {
            /** @description The same rows in order, as `Accept` says. */
            200: {
                headers: {
                    /** @description Where in the restatement feed to repair these keys from. */
                    "Restatement-Cursor"?: string;
                    "Lookup-Found"?: number;
                    "Lookup-Inferred"?: number;
                    "Lookup-Deleted"?: number;
                    "Lookup-Early"?: number;
                    "Lookup-Missing"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    }[];
                    "text/csv": string;
                    "application/x-ndjson": string;
                    "application/vnd.apache.parquet": string;
                };
            };
            /** @description `invalid_request`: The request is not valid. `malformed_body`: The body cannot be read. */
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `not_recorded`: What was known then is not recorded. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `limit_exceeded`: A limit is exceeded. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `unsupported_media_type`: The format is not supported. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `rows_rejected`: Rows were rejected. `missing_column`: A column is missing. `lookup_failed`: No version covers the time. `invalid_definition`: The definition is not valid. */
            422: {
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
    listChanges: {
        parameters: {
            query?: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `next` of the page before. */
                after?: string;
                /** @description Add each row as the batch left it. */
                versions?: boolean;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChangePage"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    listBatchRestatements: {
        parameters: {
            query?: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `next` of the page before. */
                after?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestatementPage"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    listRestatements: {
        parameters: {
            query?: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `cursor` of the page before, or a lookup's `Restatement-Cursor` header. */
                after?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestatementFeed"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    syncFacts: {
        parameters: {
            query?: {
                /** @description Do all the work, answer with 200 and keep nothing. */
                dryRun?: boolean;
                /** @description Check every row, and not only those that a change since the last sync can reach. */
                full?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sync"];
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `table_missing`: The table does not exist. `constraint_violated`: The database refused the change. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `missing_column`: A column is missing. `rows_rejected`: Rows were rejected. `lookup_failed`: No version covers the time. */
            422: {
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
    revertBatch: {
        parameters: {
            query?: {
                /** @description Do all the work, answer with 200 and keep nothing. */
                dryRun?: boolean;
                /** @description Free text to find the batch by. */
                label?: string;
                /** @description Refuse with `stale` unless this is the id of the dimension's last applied batch, or `0` for none. */
                ifLastBatch?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A dry run. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
                };
            };
            /** @description The revert, which is a batch of its own. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `already_reverted`: The batch is already reverted. `sealed`: The batch is sealed. `not_revertible`: The batch cannot be reverted. `stale`: Another batch has been applied. `constraint_violated`: The database refused the change. */
            409: {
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
    importTable: {
        parameters: {
            query?: {
                /** @description How to read a date such as 01/03/2024. */
                dateOrder?: "dmy" | "mdy";
                /** @description How to read a number such as 1,234. */
                decimalMark?: "." | ",";
                /** @description With 1950, a year of two digits is one of 1950 to 2049. */
                yearsFrom?: number;
                /** @description Texts that mean null, besides the definition's. */
                nullValues?: string[];
                /** @description One character, or `tab`. By default, the one under which the header is found. */
                delimiter?: string;
                /** @description What encloses a value in delimited text. By default, the double quote. */
                quote?: "\"" | "none";
                /** @description `backslash` reads escapes as COPY, MySQL and Spark write them, and `\N` as null. */
                escape?: "none" | "backslash";
                /** @description For a file with no header: the names of its fields, separated by commas. */
                fields?: string;
                /** @description A sheet's name, or its number from 1. By default, the first that has the header. */
                sheet?: string;
                /** @description In place of a body: a table or view, as `schema.name`. Write a part that has a dot or a quote in double quotes. */
                table?: string;
                /** @description With `table`: the name in a DIMKEEPER_CONNECTION_<NAME>. By default, the service's own database. */
                connection?: string;
                /** @description What the file holds for an open end. An empty end is open too, and so is any later one. */
                openEnd?: string;
                /** @description Whether the file's ends are part of a version. */
                ends?: "exclusive" | "inclusive";
                /** @description The file has no usable surrogate keys. */
                generateKeys?: boolean;
                /** @description Mend overlaps and inverted intervals, and say so in the warnings. */
                repair?: boolean;
                /** @description Free text to find the batch by. */
                label?: string;
                /** @description Refuse with `stale` unless this is the id of the dimension's last applied batch, or `0` for none. */
                ifLastBatch?: string;
                /** @description Do all the work, answer with 200 and keep nothing. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        /** @description The table's rows, under its own column names, unless `table` names it. */
        requestBody?: {
            content: {
                "application/json": FileBody;
                "application/x-ndjson": FileBody;
                "text/csv": FileBody;
                "text/tab-separated-values": FileBody;
                "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": FileBody;
                "application/vnd.apache.parquet": FileBody;
                "application/zip": FileBody;
                "multipart/form-data": FileBody;
            };
        };
        responses: {
            /** @description A dry run. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
                };
            };
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
                };
            };
            /** @description `invalid_request`: The request is not valid. `malformed_body`: The body cannot be read. */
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `not_empty`: The dimension is not empty. `stale`: Another batch has been applied. `table_missing`: The table does not exist. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `limit_exceeded`: A limit is exceeded. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `unsupported_media_type`: The format is not supported. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `rows_rejected`: Rows were rejected. `missing_column`: A column is missing. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `source_unavailable`: The source cannot be read. */
            502: {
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
    sealDimension: {
        parameters: {
            query?: {
                /** @description Do all the work, answer with 200 and keep nothing. */
                dryRun?: boolean;
                /** @description A date or a time. Only what was observed before it is sealed. */
                before?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Seal"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    unsealDimension: {
        parameters: {
            query?: {
                /** @description Do all the work, answer with 200 and keep nothing. */
                dryRun?: boolean;
                /** @description Free text to find the batch by. */
                label?: string;
                /** @description Refuse with `stale` unless this is the id of the dimension's last applied batch, or `0` for none. */
                ifLastBatch?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A dry run. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
                };
            };
            /** @description The unseal, which is a batch of its own. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `unexplained_history`: The table has versions that no batch explains. `stale`: Another batch has been applied. `constraint_violated`: The database refused the change. */
            409: {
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
    verifyDimension: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Verdict"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    listErasures: {
        parameters: {
            query?: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `next` of the page before. */
                after?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErasurePage"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    eraseMember: {
        parameters: {
            query?: {
                /** @description Do all the work, answer with 200 and keep nothing. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewErasure"];
            };
        };
        responses: {
            /** @description A dry run. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Erasure"];
                };
            };
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Erasure"];
                };
            };
            /** @description `invalid_request`: The request is not valid. `malformed_body`: The body cannot be read. */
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `limit_exceeded`: A limit is exceeded. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `unsupported_media_type`: The format is not supported. */
            415: {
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
    getErasure: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Erasure"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    liftErasure: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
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
            /** @description `not_found`: Not found. */
            404: {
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
    listCorrections: {
        parameters: {
            query?: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `next` of the page before. */
                after?: string;
                /** @description Only this member's. Repeat it for each part of the business key, in order. In a nullable part, `%00` is null. */
                key?: string[];
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CorrectionPage"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    listMerges: {
        parameters: {
            query?: {
                /** @description The most items on a page; 100 unless it is given. */
                limit?: number;
                /** @description The `next` of the page before. */
                after?: string;
                /** @description Only this member's. Repeat it for each part of the business key, in order. In a nullable part, `%00` is null. */
                key?: string[];
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MergePage"];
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
            /** @description `not_found`: Not found. */
            404: {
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
    mergeMembers: {
        parameters: {
            query?: {
                /** @description Do all the work, answer with 200 and keep nothing. */
                dryRun?: boolean;
                /** @description Free text to find the batch by. */
                label?: string;
                /** @description Refuse with `stale` unless this is the id of the dimension's last applied batch, or `0` for none. */
                ifLastBatch?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MergesBody"];
            };
        };
        responses: {
            /** @description A dry run. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
                };
            };
            /** @description The merges, which are one batch. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Batch"];
                };
            };
            /** @description `invalid_request`: The request is not valid. `malformed_body`: The body cannot be read. */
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
            /** @description `not_found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `merge_conflict`: Another merge is in the way. `stale`: Another batch has been applied. `constraint_violated`: The database refused the change. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `limit_exceeded`: A limit is exceeded. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `unsupported_media_type`: The format is not supported. */
            415: {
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
    getMetrics: {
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
                    "text/plain": string;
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
