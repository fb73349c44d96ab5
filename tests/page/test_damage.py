from tests.rigs.browser import TV


def test_the_page_says_what_damage_has_cost(den, screen):
    den.start()
    den.daemon.stop()
    den.daemon.database.write_bytes(b"")
    den.daemon.start_again()
    den.daemon.logged("the page is on", times=2)
    screen(den.daemon.links()[1], TV).shows("Lost: unfinished game 1 on den", ".caution")
