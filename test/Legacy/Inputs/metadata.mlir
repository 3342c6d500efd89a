module {
  llvm.metadata @md {
    llvm.access_group @g
    llvm.access_group @"g.2"
    llvm.alias_scope_domain @domain {description = "The domain"}
    llvm.alias_scope @first {domain = @domain, description = "The first"}
    llvm.alias_scope @second {domain = @domain}
    llvm.return
  }
  llvm.func @f(%p: !llvm.ptr<i32>, %q: !llvm.ptr<i32>, %c: i1) {
    llvm.br ^loop
  ^loop:
    %v = llvm.load %p {access_groups = [@md::@g, @md::@"g.2"], alias_scopes = [@md::@first], noalias_scopes = [@md::@second]} : !llvm.ptr<i32>
    llvm.store %v, %q {access_groups = [@md::@g], alias_scopes = [@md::@second], noalias_scopes = [@md::@first]} : !llvm.ptr<i32>
    llvm.cond_br %c, ^loop, ^exit {llvm.loop = {parallel_access = [@md::@g, @md::@"g.2"], options = #llvm.loopopts<disable_unroll = true, interleave_count = 4, disable_pipeline = true, pipeline_initiation_interval = 2>}}
  ^exit:
    llvm.return
  }
}
