"""A pytest plugin that chooses which tests run, on which database, and in what order.

A test is in the quick tier unless it is slow, and `--all` runs both kinds, so none is left out.
"""

import pytest

#: A test in one of these folders, or with one of these fixtures, is slow unless marked `quick`.
SLOW_FOLDERS = (
    *("tests/faults/", "tests/installs/", "tests/running/"),
    *("tests/games/management/", "tests/games/solvers/"),
)
SHARED_SITES = {"site", "crowd_site", "each_site"}
SLOW_FIXTURES = {*SHARED_SITES, "browser", "postgres"}
#: With one of these the user has asked for particular tests, or for slow ones.
OPTIONS_FOR_EVERY_TIER = ("all", "installs", "file_or_dir", "keyword", "markexpr", "lf")
FLAGS_OF_SLOW_TESTS = ("--fault-rounds", "--api-examples")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests and the installs too")
    parser.addoption("--postgres", action="store_true", help="run only database tests, on Postgres")
    parser.addoption("--installs", action="store_true", help="also build and install the package")
    parser.addoption("--fault-rounds", type=int, default=1, help="how often to cause each fault")
    parser.addoption("--api-examples", type=int, default=12, help="Schemathesis cases a route")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(args):
    """Picks the settings before pytest-django reads them."""
    if "--postgres" in args:
        args.append("--ds=tests.postgres_settings")


def pytest_ignore_collect(collection_path, config):
    """Leaves out the installs unless they are asked for, as they download every dependency."""
    wanted = config.getoption("installs") or config.getoption("all")
    return (collection_path.name == "installs" and not wanted) or None


def pytest_itemcollected(item):
    costly = item.nodeid.startswith(SLOW_FOLDERS) or SLOW_FIXTURES & set(item.fixturenames)
    if costly and not item.get_closest_marker("quick"):
        item.add_marker("slow")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    every_tier = wants_every_tier(config)

    def is_wanted(item):
        if config.getoption("postgres") and not uses_database(item):
            return False
        return every_tier or not item.get_closest_marker("slow")

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)
    # Workers take whole files in this order. Quick ones come last, to fill the gaps, and those
    # with a shared site just before, as a site uses some CPU from its start to the end of the run.
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    with_site = {item.path for item in items if SHARED_SITES & set(item.fixturenames)}
    if every_tier:
        items.sort(key=lambda item: (item.path not in slow, item.path in with_site))
    else:
        items.sort(key=lambda item: item.path not in with_site)


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """Gives one file no workers, and slow tests one more than the cores, as they often wait."""
    cores, named = (yield), config.getoption("file_or_dir")
    if len(named) == 1 and ".py" in named[0]:
        return 0
    return cores + 1 if wants_every_tier(config) and not config.getoption("postgres") else cores


def wants_every_tier(config):
    words = map(str, config.invocation_params.args)
    flagged = any(word.startswith(FLAGS_OF_SLOW_TESTS) for word in words)
    return flagged or any(map(config.getoption, OPTIONS_FOR_EVERY_TIER))


def uses_database(item):
    fixtures = {"db", "transactional_db"} & set(item.fixturenames)
    return bool(fixtures or item.get_closest_marker("django_db"))


def quick_for(values, *quick):
    """Parameters of a test that is in the quick tier for only some of its values."""
    return [
        pytest.param(each, marks=pytest.mark.quick if each in quick else pytest.mark.slow)
        for each in values
    ]
