// Plain scores for a browser that cannot parse the page's modules, such as a television of 2021.
(function () {
  // It came with `??=`, their newest syntax. The content policy forbids trying the syntax itself.
  if (window.Promise && Promise.any) return;

  var POLL_MS = 2000;
  var PATIENCE_MS = 8000;
  var WORDS = {
    es: {
      sides: {
        us: "Nosotros",
        them: "Ellos",
        south: "Sur",
        east: "Este",
        north: "Norte",
        west: "Oeste",
      },
      player: "Jugador ",
      lowestWins: "gana quien suma menos",
      table: "Mesa ",
      provisional: "provisional",
      noMatch: "Todavía no hay partida.",
      offline: "Sin conexión con Tranque. Vuelve solo.",
      old: "Este navegador es antiguo: solo muestra los puntos.",
    },
    en: {
      sides: {
        us: "Us",
        them: "Them",
        south: "South",
        east: "East",
        north: "North",
        west: "West",
      },
      player: "Player ",
      lowestWins: "lowest total wins",
      table: "Table ",
      provisional: "provisional",
      noMatch: "There is no match yet.",
      offline: "No connection to Tranque. It comes back by itself.",
      old: "This browser is old, so it shows only the points.",
    },
  };
  var PARTNERS = { us: ["south", "north"], them: ["east", "west"] };

  var words = WORDS[asked("lang") || navigator.language.slice(0, 2)] || WORDS.es;
  var isOverlay = location.pathname === "/overlay";
  var onlyTable = Number(asked("table")) || (isOverlay ? 1 : 0);

  function asked(name) {
    return (location.search.match("[?&]" + name + "=(\\w+)") || [])[1];
  }

  function add(parent, className, text) {
    var element = parent.appendChild(document.createElement("div"));
    element.className = className;
    element.textContent = text;
    return element;
  }

  function nameOf(match, side) {
    var players = (PARTNERS[side] || []).map(function (seat) {
      return match.names[seat];
    });
    var number = Object.keys(match.score).indexOf(side) + 1;
    var unnamed = match.lowest_wins ? words.player + number : words.sides[side];
    return match.names[side] || (players[0] && players[1] ? players.join(" / ") : unnamed);
  }

  function draw(room) {
    var playing = room.filter(function (one) {
      return one.match && (!onlyTable || one.table === onlyTable);
    });
    var columns = Math.ceil(Math.sqrt(playing.length)) || 1;
    board.textContent = "";
    if (!playing.length && !isOverlay) add(board, "old-note", words.noMatch);
    playing.forEach(function (one, index) {
      var match = one.match;
      var card = add(board, "old-table", "");
      var sides = Object.keys(match.score);
      var title = [
        room.length > 1 && words.table + one.table,
        match.lowest_wins && words.lowestWins,
        match.provisional && words.provisional,
      ];
      card.style.clear = index % columns ? "none" : "left";
      card.style.width = 100 / columns + "%";
      card.style.fontSize = (isOverlay ? 20 : 70) / columns / (sides.length + 1) + "vh";
      add(card, "old-title", title.filter(Boolean).join(" · "));
      sides.forEach(function (side) {
        var row = add(card, match.winners.indexOf(side) >= 0 ? "old-side old-winner" : "old-side", "");
        add(row, "old-points", match.score[side]);
        add(row, "old-name", nameOf(match, side));
      });
    });
  }

  function poll() {
    var request = new XMLHttpRequest();
    request.open("GET", "/api/room");
    request.timeout = PATIENCE_MS;
    request.onloadend = function () {
      setTimeout(poll, POLL_MS);
      if (!isOverlay) note.textContent = request.status === 200 ? words.old : words.offline;
      if (request.status === 200) draw(JSON.parse(request.responseText).room);
    };
    request.send();
  }

  document.body.className = isOverlay ? "old old-overlay" : "old";
  document.body.textContent = "";
  var board = add(document.body, "old-board", "");
  var note = add(document.body, "old-note", "");
  poll();
})();
