// SimCord shows one channel. A menu in its header, a channel's mention and a link to a table all lead to others.
{
  const picker = Object.assign(document.createElement("select"), { id: "channel-picker", ariaLabel: "Channel" });
  ui.toolbar.prepend(picker);
  const enter = (id) => whenIdle(() => dispatch("viewer", { viewer_id: state.viewerId, channel_id: id }));
  picker.addEventListener("change", () => enter(picker.value));

  // Discord would notify you of a mention in another channel. This bar does, and leads there.
  const bar = Object.assign(document.createElement("div"), { id: "mentioned", hidden: true });
  const open = document.createElement("button");
  const dismiss = Object.assign(document.createElement("button"), { textContent: "×", ariaLabel: "Dismiss" });
  bar.append(open, dismiss);
  ui.toolbar.after(bar);
  let mention = null, dismissed = null;
  open.addEventListener("click", () => enter(mention.channelId));
  dismiss.addEventListener("click", () => { dismissed = mention.id; bar.hidden = true; });

  let listed = "";
  const update = updatePickers;
  updatePickers = (snapshot) => {
    update(snapshot);
    mention = snapshot.mention;
    bar.hidden = !mention || mention.id === dismissed;
    if (mention && open.textContent !== mention.notice) open.textContent = mention.notice;
    // Redrawing a menu that is open would close it.
    if (listed === JSON.stringify([snapshot.channels, snapshot.channelId])) return;
    listed = JSON.stringify([snapshot.channels, snapshot.channelId]);
    picker.replaceChildren(...snapshot.channels.map(({ id, name, thread }) => (
      new Option(`${thread ? "↳" : "#"} ${name}`, id, false, id === snapshot.channelId)
    )));
  };

  ui.messageList.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='https://discord.com/channels/']");
    const named = event.target.closest(".mention");
    if (!link && !named) return;
    // A mention is drawn without its id, and two threads can share a name. Its message has the id.
    const message = JSON.stringify(state.snapshot.messages[event.target.closest(".channel-message").dataset.messageId]);
    const channel = state.snapshot.channels.find(({ id, name }) => (
      link ? link.pathname.split("/")[3] === id : named.textContent === `#${name}` && message.includes(id)
    ));
    event.preventDefault();
    if (channel) enter(channel.id);
  });
}
