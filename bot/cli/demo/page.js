// Appended to the script of SimCord's page.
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
    if (url === "/api/state") {
      await response.clone().arrayBuffer();
      await released;
    }
    return response;
  };

  // A hand that grows must not push its buttons out of sight, unless the reader has scrolled away.
  const channel = document.getElementById("channel-timeline");
  let following = true;
  let lastGesture = 0;
  for (const gesture of ["wheel", "touchmove", "keydown", "pointermove"]) {
    addEventListener(gesture, (event) => {
      if (gesture !== "pointermove" || event.buttons) lastGesture = performance.now();
    }, { passive: true });
  }
  channel.addEventListener("scroll", () => {
    const atBottom = channel.scrollHeight - channel.scrollTop - channel.clientHeight < 4;
    if (atBottom || performance.now() - lastGesture < 500) following = atBottom;
  });
  new ResizeObserver(() => {
    if (following) channel.scrollTop = channel.scrollHeight;
  }).observe(document.getElementById("channel-message-list"));

  // Discord counts a relative time down; SimCord draws it once.
  const relative = new Intl.RelativeTimeFormat("en-US");
  setInterval(() => {
    const { profile, publication } = window.simcordPreview;
    if (!publication) return;
    const sincePublished = Math.max(0, Date.now() - Date.parse(publication.publishedAt));
    const now = Date.parse(profile.presentationTime) + sincePublished;
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      if (!/^in | ago$|^now$/.test(time.textContent)) continue;
      const seconds = (Date.parse(time.dateTime) - now) / 1000;
      if (Math.abs(seconds) > 3600) continue;
      time.textContent = Math.abs(seconds) >= 60
        ? relative.format(Math.round(seconds / 60), "minute")
        : relative.format(Math.round(seconds), "second");
    }
  }, 250);
}
