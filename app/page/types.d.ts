// Types for `tsc --checkJs`. `make types` derives build/api.d.ts from the server's OpenAPI.
import type { components, paths } from "../../build/api.js";

type Segments<Path> = Path extends `${infer First}/${infer Rest}` ? [First, ...Segments<Rest>] : [Path];
type Wildcards<Parts> = { [N in keyof Parts]: Parts[N] extends `{${string}}` ? string : Parts[N] };
type WithoutQuery<Path> = Path extends `${infer Before}?${string}` ? Before : Path;

// The route that a path such as `/api/matches/${id}` leads to.
type RouteOf<Path> = Path extends keyof paths
  ? Path
  : {
      [Route in keyof paths]: Segments<Path> extends Wildcards<Segments<Route>> ? Route : never;
    }[keyof paths];

type Operation<Route, Verb> = Route extends keyof paths
  ? Verb extends keyof paths[Route]
    ? paths[Route][Verb]
    : never
  : never;

type Success<Called> = Called extends { responses: infer Answers }
  ? Answers[keyof Answers & (200 | 201 | 202)] extends { content: { "application/json": infer Json } }
    ? Json
    : never
  : never;

declare global {
  type Schemas = components["schemas"];
  type Match = Schemas["MatchView"];
  type Sides = Pick<Match, "names" | "score"> & { lowest_wins?: boolean };
  type Tournament = Schemas["TournamentView"];
  type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

  // A path that is put together at run time names no one route, so its answer is not checked.
  type Answer<Verb extends Method, Path> = string extends Path
    ? any
    : [RouteOf<WithoutQuery<Path>>] extends [never]
      ? any
      : Success<Operation<RouteOf<WithoutQuery<Path>>, Lowercase<Verb>>>;

  type Call = <Verb extends Method, Path extends string>(
    method: Verb,
    path: Path,
    body?: object,
    patience?: number,
  ) => Promise<Answer<Verb, Path>>;

  type TableState = Partial<
    Omit<Schemas["TableView"], "camera"> & Schemas["ChannelView"] & Schemas["NightView"]
  > & {
    loaded: boolean;
    online: boolean;
    onChannel?: boolean; // the snapshots are the channel's
    hasKey: boolean; // may score here, also with a tournament's code
    runsTable?: boolean; // has this table's own key, or the owner's
    isOrganiser?: boolean; // the owner
    isFamily?: boolean;
    mayCheckIn?: boolean;
    keys: number[];
    players: string[];
    lockedOut?: Schemas["Text"];
    camera: Partial<Schemas["CameraState"]>;
    tournament: Tournament | null;
    number: number | null;
  };

  type Elements = HTMLElementTagNameMap;
  type Props = Record<string, any>;
}
