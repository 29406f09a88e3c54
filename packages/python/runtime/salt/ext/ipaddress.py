from ipaddress import *
