from collections import OrderedDict, defaultdict

DefaultOrderedDict = defaultdict
