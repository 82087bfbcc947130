openapi: 3.0.3
info:
  title: aiflow
  version: "1"
  description: Start, watch and answer runs. A later version may add fields to any answer.
security:
  - bearer: []
  - session: []
paths:
  /healthz:
    get:
      operationId: health
      summary: Whether the daemon and its database answer
      security: []
      responses:
        "200": {$ref: "#/components/responses/Text"}
        "503": {$ref: "#/components/responses/Text"}
  /metrics:
    get:
      operationId: metrics
      summary: Prometheus metrics
      responses:
        "200": {$ref: "#/components/responses/Text"}
        default: {$ref: "#/components/responses/Error"}
  /api/openapi.json:
    get:
      operationId: describe
      summary: This document
      responses:
        "200":
          description: OpenAPI 3.0
          content:
            application/json:
              schema: {type: object, additionalProperties: true}
        default: {$ref: "#/components/responses/Error"}
  /api/flows:
    get:
      operationId: listFlows
      summary: The flows, and the inputs that each accepts over HTTP
      responses:
        "200":
          description: The flows
          content:
            application/json:
              schema:
                type: object
                required: [flows]
                properties:
                  flows: {type: array, items: {$ref: "#/components/schemas/Flow"}}
        default: {$ref: "#/components/responses/Error"}
  /api/cost:
    get:
      operationId: getCost
      summary: Spend by day, flow, agent and model
      parameters:
        - {name: days, in: query, description: Today included, schema: {type: integer, minimum: 1, maximum: 366, default: 30}}
      responses:
        "200":
          description: The spend
          content:
            application/json:
              schema:
                type: object
                required: [since, today, month, left_for_manual_runs, kept_for_schedules, by]
                properties:
                  since: {type: string, format: date}
                  today: {$ref: "#/components/schemas/Usage"}
                  month: {$ref: "#/components/schemas/Usage"}
                  left_for_manual_runs: {$ref: "#/components/schemas/Amount"}
                  kept_for_schedules: {$ref: "#/components/schemas/Amount"}
                  by:
                    type: object
                    required: [day, flow, agent, model]
                    properties:
                      day: {$ref: "#/components/schemas/CostLines"}
                      flow: {$ref: "#/components/schemas/CostLines"}
                      agent: {$ref: "#/components/schemas/CostLines"}
                      model: {$ref: "#/components/schemas/CostLines"}
        default: {$ref: "#/components/responses/Error"}
  /api/runs:
    get:
      operationId: listRuns
      summary: A page of runs, newest first
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}
        - {name: before, in: query, description: The last page's next, schema: {type: string}}
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
        - {name: flow, in: query, description: "Instant commands, such as feeds add, are listed only by name", schema: {type: string}}
        - {name: q, in: query, description: Up to ten words that must each be in the command line or start the id, schema: {type: string, maxLength: 200}}
      responses:
        "200":
          description: The runs, without question_id, choices and text
          content:
            application/json:
              schema:
                type: object
                required: [runs]
                properties:
                  runs: {type: array, items: {$ref: "#/components/schemas/Run"}}
                  next: {type: string, description: Absent on the last page}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: startRun
      summary: Queue a run
      parameters:
        - name: Idempotency-Key
          in: header
          description: For a week, the same request with the same key returns the first run.
          schema: {type: string, maxLength: 255}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [flow]
              additionalProperties: false
              properties:
                flow: {type: string, example: research}
                args: {type: array, description: "Flags and arguments, as the shell would split them", items: {type: string}}
                no_send: {type: boolean, description: Keeps the run's messages out of chat and destinations}
                file:
                  type: object
                  description: An attachment of up to 20 MiB
                  required: [name, data]
                  additionalProperties: false
                  properties:
                    name: {type: string}
                    data: {type: string, format: byte}
      responses:
        "201": {$ref: "#/components/responses/Started"}
        "200": {$ref: "#/components/responses/Started"}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getRun
      summary: One run
      responses:
        "200": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/steps:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: listSteps
      summary: A run's steps and model calls, in the order in which they began
      responses:
        "200":
          description: The steps, without sections
          content:
            application/json:
              schema:
                type: object
                required: [steps]
                properties:
                  steps: {type: array, items: {$ref: "#/components/schemas/Step"}}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/steps/{step}:
    parameters:
      - {$ref: "#/components/parameters/id"}
      - {name: step, in: path, required: true, description: The step's id, schema: {type: string}}
    get:
      operationId: getStep
      summary: A step with its prompt and reply, or its input and output
      responses:
        "200":
          description: The step
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Step"}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/cost:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getRunCost
      summary: A run's spend by agent and model
      responses:
        "200":
          description: The spend
          content:
            application/json:
              schema:
                type: object
                required: [total, by]
                properties:
                  total: {$ref: "#/components/schemas/Usage"}
                  by:
                    type: object
                    required: [agent, model]
                    properties:
                      agent: {$ref: "#/components/schemas/CostLines"}
                      model: {$ref: "#/components/schemas/CostLines"}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/files:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: listFiles
      summary: The files of a run's report, or of its open question
      responses:
        "200":
          description: The files
          content:
            application/json:
              schema:
                type: object
                required: [files]
                properties:
                  files:
                    type: array
                    items:
                      type: object
                      required: [name, url]
                      properties:
                        name: {type: string}
                        url: {type: string}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/files/{name}:
    parameters:
      - {$ref: "#/components/parameters/id"}
      - {name: name, in: path, required: true, schema: {type: string}}
    get:
      operationId: getFile
      summary: A file. Any text, HTML and SVG included, is text/plain
      responses:
        "200":
          description: The file's bytes
          content: {text/plain: {}, image/png: {}, image/jpeg: {}, image/gif: {}, image/webp: {}, application/octet-stream: {}}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/events:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: watchRun
      summary: Server-sent events until the run ends
      description: >-
        `progress` has an id, and a Progress as its data. `status` has a Run that has not ended, and comes once on each
        connection and at each change. `end` has the Run once it has ended, and closes the stream.
      parameters:
        - {name: Last-Event-ID, in: header, description: Only later progress is sent, schema: {type: integer, format: int64}}
      responses:
        "200":
          description: The events
          content: {text/event-stream: {}}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/cancel:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: cancelRun
      summary: Stop a run. An active one is returned as running, and ends shortly
      responses:
        "200": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/resume:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: resumeRun
      summary: Resume a failed or cancelled run, from its journal
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                args: {type: array, description: Flags that every flow takes, items: {type: string}, example: ["--max-cost", "2"]}
      responses:
        "200": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/restart:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: restartRun
      summary: Queue a new run with the input and options of one that has ended
      responses:
        "201": {$ref: "#/components/responses/Started"}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/answer:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: answerRun
      summary: Answer the question that a run waits for
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [question_id, decision]
              additionalProperties: false
              properties:
                question_id: {type: string, description: That of the run as you have seen it}
                decision: {type: string, enum: [approve, revise, reject]}
                choice: {type: string, description: "With approve, one of the run's choices; the first if left out"}
                notes: {type: string, description: "What to revise. An approval may have notes only if the run has no choices"}
      responses:
        "200": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    session: {type: apiKey, in: cookie, name: aiflow_session}
  parameters:
    id: {name: id, in: path, required: true, description: The run's whole id, schema: {type: string}}
  responses:
    Text:
      description: Plain text
      content:
        text/plain:
          schema: {type: string}
    Run:
      description: The run
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Run"}
    Started:
      description: With 201 a new run, and with 200 the one that the key has started before
      headers:
        Location: {required: true, schema: {type: string}}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Run"}
    Error:
      description: >-
        400 a mistake in the request, 401 no token or a wrong one, 403 a write from another origin, 404 no such thing,
        409 the run is in no state for it, 413 too large, 422 a key that was used for another request,
        429 too many wrong tokens, 500 a fault of aiflow's.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: {type: string}
  schemas:
    Status: {type: string, enum: [queued, running, waiting, done, failed, cancelled]}
    Run:
      type: object
      required: [run_id, flow, command, origin, status, state, created_at, elapsed_ms, error, notes, checks, result, usage]
      properties:
        run_id: {type: string}
        flow: {type: string}
        command: {type: string}
        origin: {type: string, enum: [shell, chat, button, schedule, http]}
        status: {$ref: "#/components/schemas/Status"}
        state:
          type: string
          description: The word that every screen shows. It is the status, or a more exact one
          enum: [queued, retrying, running, stopping, interrupted, waiting, done, missed, failed, cancelled]
        created_at: {type: string, format: date-time}
        elapsed_ms: {type: integer, description: "Time at work, brought up to date when the run stops or waits"}
        error: {type: string}
        missed: {type: boolean, description: "The run is done but has missed its gate, for which the shell exits with 1"}
        question: {type: string, description: What a waiting run asks}
        question_id: {type: string}
        choices: {type: array, description: Ways to approve, items: {type: string}}
        text: {type: string, description: "The report, or what the question shows, as plain text"}
        notes: {type: array, description: What did not go to plan, items: {type: string}}
        checks: {type: array, description: Counts of what was checked or dropped, items: {type: string}}
        result: {nullable: true, description: "The flow's own result, as --json prints it"}
        usage: {$ref: "#/components/schemas/Usage"}
    Usage:
      type: object
      required: [calls, input_tokens, output_tokens, cached_tokens, cost_usd]
      properties:
        name: {type: string, description: "In a list, the day, flow, agent or model"}
        calls: {type: integer}
        input_tokens: {type: integer}
        output_tokens: {type: integer}
        cached_tokens: {type: integer}
        cost_usd: {type: number, nullable: true, description: Null if a model's price is unknown}
        estimated: {type: boolean, description: A server did not say what a call had used}
    Amount:
      type: object
      description: A part of today's caps
      required: [cost_usd, tokens]
      properties:
        cost_usd: {type: number}
        tokens: {type: integer}
    CostLines: {type: array, items: {$ref: "#/components/schemas/Usage"}}
    Step:
      type: object
      required: [id, number, path, name, started_at, elapsed_ms, model_call, in_flight]
      properties:
        id: {type: string}
        number: {type: integer, description: "From 1; it may change while the run works"}
        path: {type: string, description: "Its place in the tree of agents, such as lead/call-1-2/writer-1"}
        name: {type: string, description: "The step's name, or the agent's for a model call"}
        started_at: {type: string, format: date-time}
        elapsed_ms: {type: integer}
        model_call: {type: boolean}
        in_flight: {type: boolean}
        error: {type: string}
        requests:
          type: array
          description: The attempts at a model call
          items:
            type: object
            required: [model, started_at, state, elapsed_ms, usage]
            properties:
              model: {type: string}
              started_at: {type: string, format: date-time}
              state: {type: string, enum: [running, done, failed, cancelled, interrupted]}
              elapsed_ms: {type: integer}
              error: {type: string}
              in_flight: {type: boolean}
              usage: {$ref: "#/components/schemas/Usage"}
        sections:
          type: array
          description: What went in and, last, what came out
          items:
            type: object
            required: [title, text]
            properties:
              title: {type: string}
              text: {type: string}
        missing: {type: string, description: Why there are no sections}
    Progress:
      type: object
      required: [at, line]
      properties:
        at: {type: string, format: date-time}
        line: {type: string}
    Flow:
      type: object
      description: "`arguments` are positional, `flags` are the flow's own, and `options` are the flags for the model and the caps"
      required: [name, help, arguments, flags, options, takes_file]
      properties:
        name: {type: string}
        help: {type: string}
        arguments: {$ref: "#/components/schemas/Inputs"}
        flags: {$ref: "#/components/schemas/Inputs"}
        options: {$ref: "#/components/schemas/Inputs"}
        takes_file: {type: boolean}
    Inputs:
      type: array
      items:
        type: object
        required: [name, help, type, list, required]
        properties:
          name: {type: string, description: A flag's has no dashes before it}
          help: {type: string}
          type: {type: string, description: "Such as string, bool, int, number, duration, or location, which is a web address"}
          list: {type: boolean, description: It may be given more than once}
          required: {type: boolean}
