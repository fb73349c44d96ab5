"""A banner moves the remote's controls, perhaps while a finger is on its way to one."""

import time

# The page has seen a banner's size by the frame after the one that drew it.
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def test_a_tap_that_was_aimed_before_a_banner_came_scores_nothing(den, phone):
    den.start()
    phone.scores(501, 501)
    # A touch carries its own time, so this one is as early as the banner on any machine.
    phone.touched_at = time.time()
    phone.page.evaluate("""() => {
        const banner = Object.assign(document.createElement("p"), { textContent: "A fault" });
        document.querySelector(".alerts").append(banner);
    }""")
    phone.page.evaluate(TWO_FRAMES)
    phone.touch(phone.point_of("T20"), after=0.1)
    phone.touched_at = time.time()
    phone.touch(phone.point_of("S5"))
    phone.scores(496, 501)
