// Starts a run: branches with a preset, or a config, perhaps that of the run `from`.
import { address, href, redraw } from "./address.js";
import { ask, call, session } from "./api.js";
import { h, valueOf } from "./dom.js";
import { checkBox, choice, labelled } from "./fields.js";
import { tell } from "./notice.js";
import { card, note, warning } from "./parts.js";

const EXAMPLE = `game: chess
limit: {clock: 10+0.1}
players:
  - {name: new, engine: mine, commit: my-branch}
  - {name: old, engine: mine, commit: main}
match: {sprt: {elo0: 0, elo1: 5}}
`;

/** What has been typed, by form. It outlasts a look at other views. @type {Map<string, Draft>} */
const drafts = new Map();

/** @param {string} key @param {Record<string, string>} texts What it begins with. */
function draftOf(key, texts) {
  const draft = drafts.get(key) ?? { texts, isFresh: false, isSending: false, error: "" };
  drafts.set(key, draft);
  return draft;
}

/** @param {Draft} draft @param {string} key @param {string} label @param {string} tag @param {Record<string, unknown>} more */
function textField({ texts }, key, label, tag, more) {
  const oninput = (/** @type {Event} */ event) => (texts[key] = valueOf(event));
  const plain = { spellcheck: "false", autocapitalize: "off" };
  return labelled(
    label,
    h(tag, { "aria-label": label, value: texts[key], oninput, ...plain, ...more }),
  );
}

/** @param {Draft} draft @param {{from?: number}} request */
async function send(draft, request) {
  Object.assign(draft, { isSending: true, error: "" });
  redraw();
  try {
    // A worker may have to fetch a repository before it can say where a branch is.
    const { run, is_new, difference } = await call(
      "runs",
      { ...request, fresh: draft.isFresh },
      600,
    );
    draft.isFresh = false;
    location.hash = href(["runs", run]);
    tell(
      is_new
        ? `Run ${run} is submitted${request.from && difference ? `; ${difference}` : ""}.`
        : `That is the same run as ${run}${difference && `, now with ${difference}`}. It goes on from its games. To repeat it, tick “Start anew”.`,
    );
  } catch (error) {
    draft.error = /** @type {Error} */ (error).message;
  }
  draft.isSending = false;
  redraw();
}

/** @param {Draft} draft @param {Child} inputs @param {() => object} request */
function form(draft, inputs, request) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (!draft.isSending) send(draft, request());
  };
  return h(
    "form.stacked",
    { onsubmit },
    inputs,
    checkBox(
      "Start anew (--fresh), even if the store has this run",
      draft.isFresh,
      (on) => (draft.isFresh = on),
    ),
    !!draft.error && warning(draft.error),
    h(
      "div.row",
      {},
      h(
        "button.primary",
        { disabled: draft.isSending },
        draft.isSending ? "Submitting…" : "Submit",
      ),
    ),
  );
}

/** @param {string[]} presets */
function presetForm(presets) {
  const draft = draftOf("preset", { test: "", base: "", preset: presets[0], name: "" });
  const { texts } = draft;
  const inputs = [
    textField(draft, "test", "Test", "input", { placeholder: "mine@my-branch", required: true }),
    textField(draft, "base", "Base", "input", { placeholder: "mine@main", required: true }),
    choice(
      "Preset",
      texts.preset,
      presets.map((name) => [name]),
      (name) => (texts.preset = name),
    ),
    textField(draft, "name", "Name", "input", { placeholder: "optional" }),
  ];
  return form(
    draft,
    [
      h("div.inputs", {}, inputs),
      note(
        "Write ENGINE@REF, with a branch, tag or hash. Several tests, with spaces between, are takes.",
      ),
    ],
    () => ({
      players: [...texts.test.trim().split(/\s+/), texts.base.trim()],
      preset: texts.preset,
      name: texts.name.trim(),
    }),
  );
}

/** @param {string} from @param {RunSource} source */
function configForm(from, { config, set, files, from_first_stage }) {
  const draft = draftOf(`from ${from}`, { config, set: set.join("\n") });
  const { texts } = draft;
  const rows = Math.min(Math.max(config.split("\n").length + 1, 8), 24);
  const inputs = [
    !!from_first_stage &&
      note(
        "That run is a later stage. This is the config of its whole test, from the first stage.",
      ),
    textField(draft, "config", "Config", "textarea", { rows, required: true }),
    textField(draft, "set", "Changes, one a line, as for --set", "textarea", {
      rows: 3,
      placeholder: "limit.nodes=5000",
    }),
    note(
      files.length > 0
        ? `It may use these files, as they were submitted: ${files.join(", ")}.`
        : "It can use no file, such as a book or a next stage. Send a config that needs one with spar submit.",
    ),
  ];
  // A config that is not changed need not be sent, and may be too long for that.
  return form(draft, inputs, () => ({
    from: from ? Number(from) : undefined,
    config: from && texts.config === config ? undefined : texts.config,
    set: texts.set
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
  }));
}

/** @param {{players: {name: string, commit?: string}[]}} resolved */
function commitsNote({ players }) {
  const commits = players.flatMap(({ name, commit }) =>
    commit ? `${name} at ${commit.slice(0, 10)}` : [],
  );
  return (
    commits.length > 0 &&
    note(`It played ${commits.join(", ")}. A branch is now taken at its latest commit.`)
  );
}

/** @returns {Promise<View>} */
export async function newRunView() {
  const { may_submit, presets } = await session();
  const { from } = address.query;
  if (!may_submit)
    return {
      title: "New test",
      content: warning("Only the dashboard of spar serve can start runs."),
    };
  if (from) {
    const title = `Run ${from} again, with changes`;
    const { again, resolved } = await ask(`runs/${encodeURIComponent(from)}/config`, {
      isLasting: true,
    });
    return {
      title,
      content: card(
        title,
        again
          ? [commitsNote(resolved), configForm(from, again)]
          : note("A kept table has no config."),
      ),
    };
  }
  const content = [
    card(
      "Test a branch",
      presets.length > 0
        ? presetForm(presets)
        : note("To start tests from two branches here, give spar serve a --preset FILE."),
    ),
    card("Or write a config", configForm("", { config: EXAMPLE, set: [], files: [] })),
  ];
  return { title: "New test", content };
}
