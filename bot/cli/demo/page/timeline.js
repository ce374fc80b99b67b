// The messages: they hold still under a finger, stay in view and count down.
{
  // An edit replaces a message's buttons, and a click needs the same one under it from press to release.
  let released = Promise.resolve();
  addEventListener("pointerdown", (event) => {
    if (!event.target.closest("button")) return;
    released = new Promise((release) => {
      addEventListener("click", () => setTimeout(release), { once: true, capture: true });
      setTimeout(release, 2000);
    });
  }, { capture: true });
  const fetchNow = window.fetch;
  window.fetch = async (url, options) => {
    const response = await fetchNow(url, options);
    if (url === "/api/state") await released;
    return response;
  };

  // A hand that grows must not push its buttons out of sight, unless the reader has scrolled away.
  const channel = document.getElementById("channel-timeline");
  let following = true;
  let lastGesture = 0;
  let unread = null; // An answer that is taller than the screen is shown from its top, until it is touched.
  for (const gesture of ["wheel", "touchmove", "keydown", "pointermove"]) {
    addEventListener(gesture, (event) => {
      if (gesture !== "pointermove" || event.buttons) lastGesture = performance.now();
    }, { passive: true });
  }
  for (const gesture of ["wheel", "pointerdown"]) {
    channel.addEventListener(gesture, () => { unread = null; }, { passive: true });
  }
  channel.addEventListener("scroll", () => {
    const atBottom = channel.scrollHeight - channel.scrollTop - channel.clientHeight < 4;
    if (atBottom || performance.now() - lastGesture < 500) following = atBottom;
  });
  const follow = () => {
    if (!following) return;
    channel.scrollTop = channel.scrollHeight;
    if (unread && unread === ui.messageList.lastElementChild) {
      channel.scrollTop -= Math.max(0, channel.getBoundingClientRect().top - unread.getBoundingClientRect().top);
    }
    channel.dispatchEvent(new Event("scroll")); // Or SimCord would put it back.
  };
  const resized = new ResizeObserver(follow);
  resized.observe(ui.messageList);
  resized.observe(channel);

  // Someone who comes back from their table wants the standings or the podium, which old answers have buried.
  const showTournament = ({ channels, channelId, timeline, messages }) => {
    if (channels.find(({ id }) => id === channelId)?.thread) return false;
    const live = timeline.findLast((id) => JSON.stringify(messages[id]).includes('"organise:') && !messages[id].ephemeral);
    const drawn = live && ui.messageList.querySelector(`[data-message-id="${live}"]`);
    if (!drawn) return false;
    following = false;
    channel.scrollTop += drawn.getBoundingClientRect().top - channel.getBoundingClientRect().top;
    channel.dispatchEvent(new Event("scroll"));
    return true;
  };

  // An answer comes into view, wherever the reader was: any new message that follows their own press.
  const render = renderSnapshot;
  renderSnapshot = (snapshot, ...rest) => {
    const answered = state.pendingAction && state.pendingAction.kind !== "history"
      && snapshot.timeline.at(-1) !== state.snapshot?.timeline.at(-1);
    const arrived = snapshot.channelId !== state.snapshot?.channelId;
    render({ ...snapshot, targetId: null }, ...rest); // SimCord would scroll to its target, an old message.
    if (arrived && showTournament(snapshot)) return;
    if (!answered) return;
    following = true;
    lastGesture = 0;
    unread = ui.messageList.lastElementChild;
    follow();
  };

  // Discord counts a relative time down; SimCord draws it once.
  const relative = new Intl.RelativeTimeFormat("en-US");
  setInterval(() => {
    const { profile, publication } = window.simcordPreview;
    if (!publication) return;
    const sincePublished = Math.max(0, Date.now() - Date.parse(publication.publishedAt));
    const now = Date.parse(profile.presentationTime) + sincePublished;
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      // Only English is counted down. German, too, begins with "in".
      if (!/^in \d+ (second|minute|hour|day)| ago$|^now$/.test(time.textContent)) continue;
      const seconds = (Date.parse(time.dateTime) - now) / 1000;
      if (Math.abs(seconds) > 3600) continue;
      time.textContent = Math.abs(seconds) >= 60
        ? relative.format(Math.round(seconds / 60), "minute")
        : relative.format(Math.round(seconds), "second");
    }
  }, 250);
}
