"""Processor time, counting every thread and every child process that has ended."""

import gc
import resource
import time


def processor_time():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(function, *arguments):
    gc.collect()
    start = processor_time()
    function(*arguments)
    return processor_time() - start
