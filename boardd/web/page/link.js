// The connection to the daemon, which is made again for as long as it takes.

import { Locked, fetchJson, openSocket, signIn } from "./access.js";

const RETRY_MS = 1000;
// The daemon says something every five seconds.
const SILENCE_MS = 12000;
const UNANSWERED = { ok: false, error: { code: "unconfirmed" } };
const UNSENT = {
  ok: false,
  error: { message: "There is no connection, so that tap did nothing." },
};

// `crypto.randomUUID` is not used, as it needs HTTPS.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Link {
  /** `pathFor` is given the daemon's list of boards, and returns the socket to open, if any. */
  constructor(pathFor, onNews) {
    this.pathFor = pathFor;
    this.onNews = onNews;
    this.waiting = new Map();
    this.connect();
  }

  async connect() {
    try {
      const [session, catalogue] = await Promise.all([signIn(), fetchJson("catalogue.json")]);
      const path = this.pathFor(session);
      // Limits come with a player's socket, and must not outlast that role.
      if (session.role !== "play") this.onNews({ limits: null });
      this.onNews({ session, catalogue, games: catalogue.games, isLocked: false });
      if (path) this.listen(openSocket(path));
    } catch (error) {
      this.onNews({ isLocked: error instanceof Locked });
      this.retry();
    }
  }

  listen(socket) {
    let timer;
    const giveUp = () => {
      clearTimeout(timer);
      socket.onclose = socket.onmessage = this.socket = null;
      socket.close();
      this.retry();
    };
    timer = setTimeout(giveUp, SILENCE_MS);
    socket.onclose = giveUp;
    socket.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(giveUp, SILENCE_MS);
      const { replies = [], ...news } = JSON.parse(data);
      this.socket = socket;
      this.onNews({ ...news, isLost: false });
      if (news.state) this.seq = news.state.seq;
      for (const reply of replies) {
        // A command that could not be read is refused without its id, and must not wait for ever.
        const [oldest] = this.waiting.keys();
        this.deliverReply(reply.id || oldest, { ...reply, seq: this.seq });
      }
    };
  }

  retry() {
    for (const id of this.waiting.keys()) this.deliverReply(id, UNANSWERED);
    this.onNews({ isLost: true });
    setTimeout(() => this.connect(), RETRY_MS);
  }

  deliverReply(id, reply) {
    if (this.waiting.has(id)) this.waiting.get(id)(reply);
    this.waiting.delete(id);
  }

  /** Resolves to the reply, with the `seq` of the state that it came after. */
  send(command) {
    if (!this.socket) return Promise.resolve(UNSENT);
    const id = newId();
    this.socket.send(JSON.stringify({ ...command, id }));
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }
}
