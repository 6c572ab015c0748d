import * as address from "./address.js";
import * as camera from "./camera.js";
import * as channel from "./channel.js";
import * as club from "./club.js";
import * as coach from "./coach.js";
import * as common from "./common.js";
import * as formats from "./formats.js";
import * as games from "./games.js";
import * as hall from "./hall.js";
import * as history from "./history.js";
import * as home from "./home.js";
import * as invite from "./invite.js";
import * as match from "./match.js";
import * as pastResults from "./past-results.js";
import * as phone from "./phone.js";
import * as photo from "./photo.js";
import * as replay from "./replay.js";
import * as rules from "./rules.js";
import * as settings from "./settings.js";
import * as tables from "./tables.js";
import * as tournament from "./tournament.js";
import * as tv from "./tv.js";
import * as writers from "./writers.js";

export const AREAS = [
  address,
  camera,
  channel,
  club,
  coach,
  common,
  formats,
  games,
  hall,
  history,
  home,
  invite,
  match,
  pastResults,
  phone,
  photo,
  replay,
  rules,
  settings,
  tables,
  tournament,
  tv,
  writers,
];

export const es = Object.assign({}, ...AREAS.map((area) => area.es));
export const en = Object.assign({}, ...AREAS.map((area) => area.en));
