add_sources(host HOT transfer.cc)
