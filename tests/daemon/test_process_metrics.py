import pytest
from prometheus_client import CollectorRegistry, ProcessCollector

from boardd.web.metrics import _ProcessCollector


def figure(collector, name, **settings):
    collector(registry=(registry := CollectorRegistry()), **settings)
    return registry.get_sample_value(name)


def test_the_process_is_reported_with_only_the_proc_that_the_service_sees(tmp_path):
    (tmp_path / "self").symlink_to("/proc/self")
    assert figure(_ProcessCollector, "process_resident_memory_bytes", proc=tmp_path) > 0
    started = figure(_ProcessCollector, "process_start_time_seconds", proc=tmp_path)
    assert started == pytest.approx(figure(ProcessCollector, "process_start_time_seconds"), abs=2)
