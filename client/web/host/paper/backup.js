// Downloading a backup, and uploading one that replaces the record when the hall next starts.
import { ask, HallError } from "../../net/connection.js";
import { errorLine } from "../../ui/dialogs.js";
import { button, el, section, setText } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { save } from "../reports/download.js";
import { uploadFile } from "../upload.js";

export function backupSection() {
  const picker = el("input", { type: "file", hidden: true });
  const status = el("div", { class: "stack", role: "status" });
  const problem = errorLine();
  const download = () => run(t("Making the backup…"), () => save({ type: "backup" }));
  const restore = button(t("Restore a backup"), () => picker.click(), { icon: "file" });
  const node = section(
    t("Backup"),
    el(
      "div",
      "panel stack",
      el("p", "muted", t("One file with all classes, marks and games. Keep it private.")),
      el("div", "actions", button(t("Download a backup"), download, { icon: "save" }), restore),
      status,
      problem,
      picker,
    ),
  );

  picker.onchange = () => {
    const file = picker.files?.[0];
    if (!file) return;
    const upload = () => uploadFile(file, { type: "restore" });
    run(t("Checking the backup…"), upload).finally(() => {
      picker.value = ""; // or the same file could not be chosen again
    });
  };

  function takeBack() {
    restore.focus(); // the button that was pressed goes
    return run("", () => ask({ type: "restore", cancel: true }));
  }

  /** @param {string} busyText @param {() => Promise<Wire.Ok | void>} action */
  async function run(busyText, action) {
    setText(problem, "");
    status.replaceChildren(el("p", "", busyText));
    try {
      const reply = await action();
      if (reply?.notes) return show(reply.notes);
    } catch (error) {
      if (!(error instanceof HallError)) throw error;
      setText(problem, error.message);
    }
    show([]);
    await load();
  }

  /** @param {string[]} notes on the backup that waits, if one does */
  function show(notes) {
    status.replaceChildren(...notes.map((note) => el("p", "", el("b", "", note))));
    if (notes.length) status.append(el("div", "actions", button(t("Take it back"), takeBack)));
  }

  const load = async () => show((await ask({ type: "restore" })).notes);
  return { node, load };
}
