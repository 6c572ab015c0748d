// The field and the keys for a number of pips.
import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";

// `onChange` gets the digits. Those that it starts with are replaced by the first one typed.
// `corner` is the key beside the 0. Enter presses the sheet's main button.
export function digitKeys(sheet, { digits, isReplaced, placeholder, corner, onChange }) {
  const amount = h("input", {
    class: "amount",
    inputmode: "none",
    autocomplete: "off",
    value: digits,
    placeholder,
    "aria-label": t("pips"),
    oninput: () => set(amount.value),
  });

  function set(typed) {
    isReplaced = false;
    amount.value = typed
      .replace(/\D/g, "")
      .replace(/^0+(?=.)/, "")
      .slice(0, 3);
    onChange(amount.value);
  }

  const press = (digit) => set((isReplaced ? "" : amount.value) + digit);
  const digit = (number) => button(String(number), () => press(number));
  const keys = h(
    "div",
    { class: "keys" },
    [1, 2, 3, 4, 5, 6, 7, 8, 9].map(digit),
    corner,
    digit(0),
    button("", () => set(amount.value.slice(0, -1)), { icon: "erase", "aria-label": t("erase") }),
  );
  sheet.dialog.onkeydown = (event) => {
    if (keys.isConnected && event.target !== amount && /^\d$/.test(event.key)) press(event.key);
    if (event.target === amount && event.key === "Enter") {
      event.preventDefault();
      sheet.dialog.querySelector(".sheet-foot .primary").click();
    }
  };
  return { amount, keys };
}
