// A room's menu: the sound, the players, and changing the player or the device.
import { session } from "../net/session.js";
import { moveButton, switchPlayerButton } from "../screens/joining.js";
import { playerRows } from "../screens/menu.js";
import { openDialog } from "../ui/dialogs.js";
import { button, el, updateChildren } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { sound, toggleSound } from "../ui/notices.js";

/** Open the menu, and return a function that refreshes it. @param {Wire.RoomInfo} room */
export function showMenu(room) {
  const people = el("ul", "rows");
  const soundButton = button(t("Sound"), toggle, { look: "plain switch", icon: "sound" });
  const update = () => {
    soundButton.setAttribute("aria-pressed", String(sound.on));
    if (session.room) updateChildren(people, playerRows(session.room));
  };
  function toggle() {
    toggleSound();
    update();
  }
  update();

  openDialog(
    t("Room {code}", { code: room.room }),
    el("div", "pair", soundButton, switchPlayerButton()),
    people,
    moveButton(),
  );
  return update;
}
