// The box that commands are typed in. The server reads one that is typed in full.
{
  // SimCord's Enter picks from its list of commands, even when the name is already whole.
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.target !== ui.composer) return;
    const picked = ui.composerForm.querySelector(".command-entry.is-active strong");
    if (picked?.textContent !== ui.composer.value.trim()) return;
    event.preventDefault();
    event.stopPropagation();
    ui.composerForm.requestSubmit();
  }, { capture: true });

  // SimCord asks for suggestions only after a key is typed.
  ui.composerForm.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".command-option-input[role=combobox]:not([aria-invalid])") || target.value) return;
    target.dispatchEvent(new Event("input"));
  });

  const refusal = Object.assign(document.createElement("p"), { id: "command-refusal", role: "alert" });
  ui.composerForm.prepend(refusal);
  ui.composerForm.addEventListener("input", () => { refusal.textContent = ""; });
  const remember = rememberReceipt;
  rememberReceipt = (receipt) => {
    remember(receipt);
    refusal.textContent = receipt.refusal ?? "";
  };
}
