"""Finds the functions whose work outlives a test file, so that a later file gets the result without running them."""

import collections
import functools
import gc
import os
import re
import weakref

import cograph_job as job
from cograph_memos import ALWAYS, Memo, Source

# A library's code with such a name keeps what it calls, as Django's cached loader does with compiled templates.
CACHING = re.compile(r"cache|memo(?!ry)")
# These are about HTTP's caches, and stand above every view.
HTTP_CACHING = re.compile(r"middleware|views\.decorators")
LRU_CACHE = type(functools.lru_cache()(len))


def is_caching_library(frame):
    name = "%s.%s" % (frame.f_globals.get("__name__"), frame.f_code.co_name)
    return CACHING.search(name) and not HTTP_CACHING.search(name) and not job.path_of(frame.f_code.co_filename)


def function_of(code):
    return (job.path_of(code.co_filename), code.co_firstlineno)


def holder_of(value, attributes):
    """The object that has the last of the attributes, or its class if that does. No getter is run."""
    for position, name in enumerate(attributes):
        try:
            own = object.__getattribute__(value, "__dict__")
        except AttributeError:
            break
        if name not in own:
            is_of_class = any(isinstance(vars(base).get(name), (dict, list, set)) for base in type(value).__mro__)
            return type(value) if is_of_class else value
        if position == len(attributes) - 1 or not type(own[name]).__weakrefoffset__:
            break
        value = own[name]
    return value


class Caches:
    def __init__(self):
        self.sources = {}
        self.memos = {}
        self.cached = set()
        # The memos whose store was found to outlive a file, and the stores that are still to be judged.
        self.lasting = set()
        self.holders = collections.defaultdict(weakref.WeakValueDictionary)
        self.wrapped = collections.defaultdict(set)

    def meet(self, function, code, callers):
        path, line = function
        if function not in self.memos:
            if path not in self.sources:
                self.sources[path] = Source(os.path.join(job.ROOT, path))
            self.memos[function] = self.sources[path].memo_at(line, code.co_name)
        if any(is_caching_library(frame) for frame in callers):
            self.cached.add(function)
        for caller in callers[:1]:
            memo = self.memos.get(function_of(caller.f_code))
            if memo and memo.is_wrapper:
                self.wrapped[function_of(caller.f_code)].add(function)
            elif caller.f_code.co_name == "_setup" and caller.f_globals.get("__name__") == "django.utils.functional":
                self.memos[function] = Memo(is_entered=False, is_wrapper=False, stores=[])
                self.hold(function, caller.f_locals.get("self"))

    def watch(self, function, frame):
        """Notes the objects in which this call may keep something. Returns whether other calls need the same."""
        memo = self.memos.get(function)
        if not memo or function in self.lasting:
            return False
        for store in memo.stores:
            if store is ALWAYS:
                self.lasting.add(function)
            else:
                self.hold(function, holder_of(frame.f_locals.get(store[0]), store[1:]))
        return bool(memo.stores)

    def hold(self, function, holder):
        if type(holder).__weakrefoffset__:
            self.holders[function][id(holder)] = holder
        elif type(holder).__module__ != "builtins":
            # There is no telling how long it lives.
            self.lasting.add(function)

    def end_file(self):
        holders, self.holders = self.holders, collections.defaultdict(weakref.WeakValueDictionary)
        doubtful = [function for function, alive in list(holders.items()) if alive and function not in self.lasting]
        if doubtful:
            gc.collect()
            self.lasting.update(function for function in doubtful if holders[function])

    def found(self):
        """The functions that later files do not enter, and those that they enter in place of others."""
        cached = set(self.cached)
        for value in gc.get_objects():
            if type(value) is LRU_CACHE:
                code = getattr(getattr(value, "__wrapped__", None), "__code__", None)
                if code and function_of(code) in self.memos:
                    cached.add(function_of(code))
        lasting = set(self.lasting)
        keepers = {function for function in lasting if self.memos[function].is_entered}
        return cached.union(lasting - keepers, *(self.wrapped[keeper] for keeper in keepers)), keepers
